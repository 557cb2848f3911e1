from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from curation.management import base
from curation.models import Corpus, Job
from modeling.experiments.following import start_saving
from modeling.experiments.starting import start_from_command
from modeling.management.jobs import finish
from modeling.recipes.texts import BUILT_IN
from modeling.reports import results

CLIPS_LISTED = 10


class Command(base.Command):
    help = "Trains and tests a recipe's systems on a release."

    def add_options(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("recipe", metavar="RECIPE", help=f"{', '.join(BUILT_IN)}, or a TOML file")
        add("--corpus", default="", metavar="NAME", help="needed where there are several")
        add("--release", default="", metavar="VERSION", help="default: a fresh one")
        add("--save", type=Path, metavar="DIR", help="write the best systems there, as a model")

    def run(self, **options: Any) -> Any:
        corpus = Corpus.named(options["corpus"])
        if options["save"]:
            # Imported here, since `--help` needs no numerical code.
            from modeling.saved import folder

            folder.check_free(options["save"])
        experiment = start_from_command(corpus, options["recipe"], options["release"])
        flagging = finish(experiment.job).get("flagging")
        experiment.refresh_from_db()
        for note in results.notes(experiment):
            self.warn(note)
        for name, reason in experiment.unusable[:CLIPS_LISTED]:
            self.warn(f"Skipped {name}: {reason}")
        result = results.as_json(experiment) | {"saved": None, "voice_conflicts": None}
        if options["save"]:
            saved = start_saving(list(results.best(experiment.runs.all()).values()))
            finish(saved.job)
            folder.copy(saved.folder, options["save"])
            result["saved"] = str(options["save"])
        if flagging:
            result["voice_conflicts"] = finish(Job.objects.get(pk=flagging))["open"]
        return result

    def describe(self, result: Any) -> Sequence[str]:
        lines = []
        for number, table in enumerate(result["tables"]):
            runs = [run for run in result["runs"] if run["table"] == number]
            width = max((len(run["system"]) for run in runs), default=0)
            lines += [f"{table['title']} ({results.sides(table)})"] if runs else []
            for run in runs:
                scores = (
                    f"{metric.title} {metric.shown(run['metrics'][metric.name])} "
                    f"({metric.span(run['intervals'][metric.name])})"
                    for metric in results.METRICS[run["task"]]
                )
                lines.append(f"{' *'[run['best']]} {run['system']:{width}}  {'  '.join(scores)}")
            lines += [f"  {name}: MAE {mae:.2f}" for name, mae in results.guesses(table)]
        closing = []
        if result["saved"]:
            closing.append(f"Saved. Try `voxledger predict {result['saved']} AUDIO`.")
        if count := result["voice_conflicts"]:
            closing.append(
                f"Open voice conflicts: {count:,}. See `voxledger conflicts --kind voice`."
            )
        return [
            *lines,
            "* chosen by cross-validation. Intervals are 95%, over speakers.",
            f"Release {result['release']}. The report is at {result['url']} in `voxledger serve`.",
            *closing,
        ]
