"""Results tables in the papers' shapes, as cells that a page or LaTeX can set."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from modeling.models import Experiment, Run
from modeling.reports import results
from modeling.reports.results import METRICS, UNDEFINED, Metric

PLAIN = "none"


class Cell(NamedTuple):
    """`aside` is an interval. A cell with a `run` stands for it."""

    text: str
    aside: str = ""
    number: bool = False
    run: Run | None = None
    best: bool = False


class Table(NamedTuple):
    about: Mapping[str, Any]
    sides: str
    header: list[Cell]
    rows: list[list[Cell]]
    baselines: list[list[Cell]]


def tables(experiment: Experiment, runs: Sequence[Run]) -> list[Table]:
    """Those that have a run so far."""
    chosen = list(results.best(runs).values())
    found = []
    for number, about in enumerate(experiment.tables):
        if own := [run for run in runs if run.table == number]:
            shape = _across if about["across"] else _down
            header, rows, columns = shape(own, chosen)
            baselines = [
                [Cell(name)]
                + [Cell(f"{mae:.2f}" * (n in columns), number=True) for n in range(1, len(header))]
                for name, mae in results.guesses(about)
            ]
            found.append(Table(about, results.sides(about), header, rows, baselines))
    return found


def score(run: Run, metric: Metric) -> Cell:
    value, ends = run.metrics[metric.name], run.intervals[metric.name]
    return Cell(metric.shown(value), metric.span(ends), number=True)


def difference(found: Mapping[str, Any] | None, metric: Metric) -> Cell:
    """From a paired comparison."""
    if not found:
        return Cell("", number=True)
    aside = metric.span([found["low"], found["high"]], "+")
    if (p := found["p"]) is not None:
        aside += ", p < 0.001" if p < 0.001 else f", p = {p:.3f}"
    return Cell(metric.shown(found["difference"], "+"), aside, number=True)


_Shape = tuple[list[Cell], list[list[Cell]], Sequence[int]]
"""The header, the rows, and the columns that hold the test set's first metric."""


def _down(runs: Sequence[Run], chosen: Sequence[Run]) -> _Shape:
    """A row for each system, as in the second paper."""
    metrics = METRICS[runs[0].task]
    first = metrics[0]
    titles = [f"Validation {first.title}", *(m.title for m in metrics), "Against the first row"]
    rows = [
        [
            Cell(_name(run, run.embedding), run=run, best=run in chosen),
            Cell(first.shown(run.validation), number=True),
            *(score(run, metric) for metric in metrics),
            difference(run.versus, first),
        ]
        for run in runs
    ]
    header = [Cell("System"), *(Cell(title, number=True) for title in titles)]
    width = len(header) - (len(runs) == 1)
    return header[:width], [row[:width] for row in rows], [2]


def _across(runs: Sequence[Run], chosen: Sequence[Run]) -> _Shape:
    """A row for each predictor and a column for each embedding, as in the first paper."""
    metric = METRICS[runs[0].task][0]
    embeddings = list(dict.fromkeys(run.embedding for run in runs))
    rows: dict[str, list[Cell]] = {}
    for run in runs:
        empty = [Cell(UNDEFINED, number=True)] * len(embeddings)
        row = rows.setdefault(_name(run), [Cell(_name(run)), *empty])
        cell = score(run, metric)._replace(run=run, best=run in chosen)
        row[1 + embeddings.index(run.embedding)] = cell
    header = [Cell("Model"), *(Cell(f"{name} {metric.title}", number=True) for name in embeddings)]
    return header, list(rows.values()), range(1, len(header))


def _name(run: Run, *before: str) -> str:
    return " + ".join([*before, *[run.compensation] * (run.compensation != PLAIN), run.predictor])
