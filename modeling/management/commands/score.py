from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from curation.errors import UserError
from curation.management import base
from curation.models import Corpus
from modeling.experiments.following import start_scoring
from modeling.management.jobs import finish
from modeling.reports.scores import scores_csv


class Command(base.Command):
    help = "Has a saved model hear every utterance of a corpus. No label changes."

    def add_options(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("model", metavar="MODEL", type=Path, help="a saved model's folder")
        add("--corpus", default="", metavar="NAME", help="needed where there are several")
        add("--out", type=Path, metavar="FILE", help="a new CSV file for the predictions")

    def run(self, **options: Any) -> Any:
        out = options["out"]
        if out and (out.exists() or not out.parent.is_dir()):
            raise UserError(f"{out} must be a new file in a folder that exists.")
        scoring = start_scoring(options["model"], Corpus.named(options["corpus"]))
        result = finish(scoring.job)
        if out:
            with out.open("x", encoding="utf-8", newline="") as file:
                file.writelines(scores_csv(scoring))
        return {"id": scoring.pk, "url": result["url"], "message": result["message"]}

    def describe(self, result: Any) -> Sequence[str]:
        return [result["message"], f"They are at {result['url']} in `voxledger serve`."]
