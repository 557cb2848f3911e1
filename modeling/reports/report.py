"""All that a report shows. It reads stored figures only, so its cost is the same at any size."""

from collections.abc import Sequence
from typing import Any

from curation.review.videos import playable
from modeling.models import Experiment, Run
from modeling.reports import results
from modeling.reports.figures import figures
from modeling.reports.tables import difference, score, tables

CLIPS_SHOWN = 20


def report(experiment: Experiment, wanted: Sequence[str] = ()) -> dict[str, Any]:
    """Each task has one run in detail: one whose id is `wanted`, or else its best."""
    runs = results.runs_of(experiment)
    best = results.best(runs)
    shown = best | {run.task: run for run in runs if str(run.pk) in wanted}
    return {
        "experiment": experiment,
        "corpus": experiment.corpus,
        "notes": results.notes(experiment),
        "tables": tables(experiment, runs),
        "shown": list(shown.values()),
        "details": [_detail(shown[task], best[task], runs) for task in sorted(shown)],
        "unusable": experiment.unusable[:CLIPS_SHOWN],
    }


def _detail(run: Run, best: Run, runs: Sequence[Run]) -> dict[str, Any]:
    details, metrics = run.details, results.METRICS[run.task]
    is_age = run.task == Run.Task.AGE
    groups = [
        (
            title,
            [g | {"error": format(g["error"], ".2f" if is_age else ".1%")} for g in details[by]],
        )
        for title, by in (("Gender", "by_gender"), ("Nationality", "by_nationality"))
    ]
    return {
        "run": run,
        "is_best": run == best,
        "is_age": is_age,
        "scores": [(metric.title, score(run, metric)) for metric in metrics],
        "validation": (metrics[0].title, metrics[0].shown(run.validation)),
        "versus": run.versus and difference(run.versus, metrics[0]),
        "reference": next(each for each in runs if each.table == run.table),
        "chosen": settings_text(run.chosen),
        "facts": settings_text(details["facts"]),
        "tried": [(settings_text(c), metrics[0].shown(value)) for c, value in details["tried"]],
        "figures": figures(run),
        "groups": groups,
        "confusion": list(zip(("female", "male"), details.get("confusion", ()), strict=False)),
        "worst": details["worst"],
        "playable": _playable([each["utterance"] for each in details["worst"]]),
    }


def _playable(utterances: Sequence[int]) -> set[int]:
    """Those of imported vectors may have no audio, and an import may have been withdrawn."""
    return set(playable().filter(pk__in=utterances).values_list("pk", flat=True))


def settings_text(settings: dict[str, Any]) -> str:
    return ", ".join(
        f"{name} {str(value).lower() if isinstance(value, bool) else value}"
        for name, value in sorted(settings.items())
        if not isinstance(value, dict | list)
    )
