"""An experiment's results in words and numbers, the same wherever they are shown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from modeling.models import Experiment, Run

UNDEFINED = "–"
FEW_SPEAKERS = 10
"""With fewer, a bootstrap's intervals are far too narrow."""


class Metric(NamedTuple):
    name: str
    title: str
    digits: int

    def shown(self, value: float | None, sign: str = "") -> str:
        return UNDEFINED if value is None else f"{value:{sign}z.{self.digits}f}"

    def span(self, ends: Sequence[float | None], sign: str = "") -> str:
        return UNDEFINED if None in ends else " to ".join(self.shown(end, sign) for end in ends)


# The first of each task is the one that chooses and compares systems.
METRICS = {
    "age": (
        Metric("mae", "MAE", 2),
        Metric("pearson", "Pearson", 3),
        Metric("decade_mae", "MAE over decades", 2),
    ),
    "gender": (Metric("f1", "F1", 3), Metric("macro_f1", "Macro F1", 3)),
}


def runs_of(experiment: Experiment) -> list[Run]:
    return list(experiment.runs.defer("details").order_by("pk"))


def best(runs: Iterable[Run]) -> dict[str, Run]:
    """For each task, the system that cross-validation prefers. The test set has no say."""
    return {run.task: run for run in sorted(runs, key=lambda r: (r.loss, r.pk), reverse=True)}


def guesses(table: Mapping[str, Any]) -> list[tuple[str, float]]:
    """An age table's baselines, each with its MAE."""
    if not (found := table.get("baselines")):
        return []
    return [
        (f"Training median, {found['training_age']:g}", found["training_mae"]),
        (f"Best fixed guess, {found['fixed_age']:g}", found["fixed_mae"]),
        ("Guess from the test ages", found["empirical_mae"]),
        ("Uniform guess", found["uniform_mae"]),
    ]


def sides(table: Mapping[str, Any]) -> str:
    train, test = table["counts"]["train"], table["counts"]["test"]
    each = (f"{round(side['utterances'] / side['speakers'], 1):g}" for side in (train, test))
    return (
        f"{train['speakers']:,} training and {test['speakers']:,} test speakers; "
        f"utterances each: {' and '.join(dict.fromkeys(each))}; split: {table['split']}"
    )


def notes(experiment: Experiment) -> list[str]:
    """What a reader must know before trusting the figures."""
    found = [
        f"{t['title']} was skipped. {t['skipped']}" for t in experiment.tables if "skipped" in t
    ]
    found += [
        f"{t['title']}: {loss['speakers']:,} of the {loss['side']} side's speakers had too few "
        "utterances to take part."
        for t in experiment.tables
        for loss in t.get("left_out", [])
        if loss["reason"] == "equal utterances" and loss["speakers"]
    ]
    tested = [t["counts"]["test"]["speakers"] for t in experiment.tables if "counts" in t]
    if tested and min(tested) < FEW_SPEAKERS:
        found.append(
            f"With as few as {min(tested)} test speakers, intervals and p-values overstate "
            "what is known."
        )
    if experiment.corpus.is_sample:
        found.insert(0, "These voices are synthetic. The results say nothing about real people.")
    found += experiment.about.get("notes", [])
    if unusable := experiment.about.get("unusable"):
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in sorted(unusable.items()))
        found.append(f"Clips that could not be used were left out ({reasons}).")
    return found


def as_json(experiment: Experiment) -> dict[str, Any]:
    runs = runs_of(experiment)
    chosen = best(runs)
    fields = ("system", "task", "metrics", "intervals", "table", "validation", "chosen", "versus")
    return {
        "id": experiment.pk,
        "recipe": experiment.recipe,
        "corpus": experiment.corpus.name,
        "release": experiment.release and experiment.release.version,
        "seed": experiment.seed,
        "url": experiment.get_absolute_url(),
        "runs": [
            {"id": run.pk, **{name: getattr(run, name) for name in fields}}
            | {"best": run == chosen[run.task], "seconds": round(run.seconds, 1)}
            for run in runs
        ],
        "tables": experiment.tables,
        "notes": notes(experiment),
        "unusable": [{"utterance": name, "reason": why} for name, why in experiment.unusable],
        **{name: experiment.about[name] for name in ("versions", "seconds")},
        "timings": dict(experiment.about["timings"]),
    }
