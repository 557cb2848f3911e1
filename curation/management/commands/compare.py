from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from curation.management import base
from curation.models import Corpus, Release
from curation.releases.compare import tally
from curation.releases.comparisons import changes


class Command(base.Command):
    help = "Lists the labels that differ between two releases, with what is behind each."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("old", metavar="OLD")
        parser.add_argument("new", metavar="NEW")
        parser.add_argument("--corpus", default="", metavar="NAME", help="where there are several")

    def run(self, **options: Any) -> Any:
        corpus, old, new = Corpus.named(options["corpus"]), options["old"], options["new"]
        found = changes(Release.named(corpus, old), Release.named(corpus, new))
        rows = [each._asdict() for each in found]
        return {
            "corpus": corpus.name,
            "old": old,
            "new": new,
            "counts": tally(found),
            "changes": rows,
        }

    def describe(self, result: Any) -> Sequence[str]:
        totals = [
            f"{label}: " + ", ".join(f"{n:,} {change}" for change, n in counts.items() if n)
            for label, counts in result["counts"].items()
            if any(counts.values())
        ]
        return [*map(_line, result["changes"]), *totals] or ["The labels are the same."]


def _line(each: dict[str, Any]) -> str:
    place = "/".join(filter(None, [each["speaker_id"], each["video_id"]]))
    values = " -> ".join(
        f"{each[side]} ({each[f'{side}_tier']})"
        for side in ("was", "now")
        if each[side] is not None
    )
    return f"{place} {each['label']} {each['change']}: {values}. {'; '.join(each['reasons'])}"
