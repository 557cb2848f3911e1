"""What an import read, and what it could not."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from curation.entries import Problem

MOST_PROBLEMS = 500
LONGEST_EXCERPT = 120


@dataclass
class Report:
    """Every problem is counted by its reason; the first few hundred are kept whole."""

    counts: Counter[str] = field(default_factory=Counter)
    reasons: Counter[tuple[str, bool]] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)

    def note(self, problem: Problem) -> None:
        self.reasons[problem.reason, problem.skipped] += 1
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(problem._replace(raw=problem.raw[:LONGEST_EXCERPT]))

    def as_json(self) -> dict[str, Any]:
        reasons = [
            {"reason": reason, "skipped": skipped, "count": count}
            for (reason, skipped), count in self.reasons.most_common()
        ]
        return {
            "read": dict(+self.counts),
            "skipped": sum(n for (_, skipped), n in self.reasons.items() if skipped),
            "kept_raw": sum(n for (_, skipped), n in self.reasons.items() if not skipped),
            "reasons": reasons[:MOST_PROBLEMS],
            "problems": [problem._asdict() for problem in self.problems],
        }
