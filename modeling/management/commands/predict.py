from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from curation.management import base


class Command(base.Command):
    help = "Gives a saved model's age, with a 90% interval, and gender for each audio file."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("model", metavar="MODEL", type=Path, help="a saved model's folder")
        parser.add_argument("audio", metavar="AUDIO", nargs="+")

    def run(self, **options: Any) -> Any:
        # Imported here, since `--help` needs no numerical code.
        from modeling.saved.answering import predict

        paths = options["audio"]

        def progress(done: int) -> None:
            if done < len(paths):
                self.stderr.write(f"{done:,} of {len(paths):,} files", str)

        answers = predict(options["model"], [Path(path) for path in paths], progress)
        return [{"path": p, **answer._asdict()} for p, answer in zip(paths, answers, strict=True)]

    def describe(self, result: Any) -> Sequence[str]:
        lines = []
        for each in result:
            age = "age {age:.0f} (90%: {age_low:.0f} to {age_high:.0f})" * (each["age"] is not None)
            gender = "{gender} ({gender_probability:.1%})" * bool(each["gender"])
            said = [age.format(**each), gender.format(**each), each["message"]]
            lines.append(f"{each['path']}: {'; '.join(filter(None, said))}")
        return lines

    def verify(self, result: Any) -> None:
        """A clip that is silent or too short has had its answer. A wrong path has not."""
        reasons = [each["message"].partition(":")[0] for each in result]
        if "unreadable" in reasons or set(reasons) == {"corrupt"}:
            count = reasons.count("unreadable") or len(reasons)
            raise CommandError(f"{count} of {len(reasons)} files could not be read as audio.")
