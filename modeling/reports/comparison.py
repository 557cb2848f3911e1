"""Runs of one task side by side, from any experiments."""

from collections.abc import Sequence
from typing import Any

from modeling.models import Run
from modeling.reports import results
from modeling.reports.figures import SERIES, errors_by_age
from modeling.reports.report import settings_text
from modeling.reports.tables import Cell, difference, score

MOST_RUNS = len(SERIES)


def side_by_side(runs: Sequence[Run]) -> dict[str, Any]:
    metrics = results.METRICS[runs[0].task]
    abouts = [run.experiment.tables[run.table] for run in runs]
    rows = {metric.title: [score(run, metric) for run in runs] for metric in metrics}
    rows[f"{metrics[0].title} against the first"] = [
        Cell(""),
        *(_against(runs[0], run) for run in runs[1:]),
    ]
    texts: dict[str, Sequence[object]] = {
        f"Validation {metrics[0].title}": [metrics[0].shown(run.validation) for run in runs],
        "Chosen": [settings_text(run.chosen) for run in runs],
        "Embedding": [settings_text(run.details["facts"]) for run in runs],
        "Speakers": [results.sides(about) for about in abouts],
        "Release": [run.experiment.release for run in runs],
        "Recipe": [f"{run.experiment.recipe}, seed {run.experiment.seed}" for run in runs],
        "Seconds": [f"{run.seconds:,.1f}" for run in runs],
    }
    return {
        "runs": runs,
        "rows": rows | {name: [Cell(str(each)) for each in row] for name, row in texts.items()},
        "figure": errors_by_age(runs) if runs[0].details["by_age"] else None,
    }


def _against(first: Run, run: Run) -> Cell:
    # Imported here, since the other pages need no numerical code.
    from modeling.experiments.comparing import paired, tested

    stored = run.versus if run.versus and run.versus["run"] == first.pk else None
    found = stored or paired(first, tested(run), run.experiment.seed)
    if found is None:
        return Cell(results.UNDEFINED, "no test utterance in common")
    cell = difference(found, results.METRICS[run.task][0])
    return cell._replace(aside=f"{cell.aside}; on the {found['utterances']:,} utterances in common")
