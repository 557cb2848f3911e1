"""A report as files."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.util import find_spec
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from curation.models import Video
from curation.releases.formats.text import as_text
from modeling.models import Experiment, Prediction
from modeling.reports import results
from modeling.reports.report import report, settings_text
from modeling.reports.tables import Cell, tables

STYLES = ("base.css", "pages.css", "modeling/report.css")
ROWS_AT_ONCE = 2000
_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "–": "--",
    # After a row's end, these would be read as its arguments.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\n": " ",
}
FREE_TEXT = ("table", "system", "chosen", "reason")
"""Columns that a spreadsheet might run. Imports admit no id that is a formula."""


def plotly_script() -> Path:
    """Found without importing Plotly, which is slow."""
    spec = find_spec("plotly")
    return Path(str(spec and spec.origin)).with_name("package_data") / "plotly.min.js"


def html(experiment: Experiment) -> Iterator[str]:
    """It holds no audio, which is not ours to pass on."""
    styles, scripts = map(_static, STYLES), (plotly_script(), _static("modeling/plots.js"))
    inline = {
        name: "\n".join(path.read_text("utf-8") for path in paths)
        for name, paths in (("styles", styles), ("scripts", scripts))
    }
    inline["scripts"] = inline["scripts"].replace("</script", r"<\/script")
    yield render_to_string("modeling/file.html", report(experiment) | inline | {"is_file": True})


def _static(name: str) -> Path:
    return Path(str(finders.find(name)))


def results_csv(experiment: Experiment) -> Iterator[str]:
    """A row for each metric of each system, and for each baseline."""
    header = (
        "corpus release seed table task system metric value low high validation chosen "
        "difference difference_low difference_high p"
    )
    origin = (experiment.corpus.name, experiment.about["releases"][experiment.corpus.name])
    rows: list[Sequence[Any]] = []
    for run in results.runs_of(experiment):
        where = (*origin, experiment.seed, experiment.tables[run.table]["title"], run.task)
        for number, metric in enumerate(results.METRICS[run.task]):
            versus = [(run.versus or {}).get(name) for name in ("difference", "low", "high", "p")]
            choice = (run.validation, settings_text(run.chosen), *versus) * (number == 0)
            found = (run.metrics[metric.name], *run.intervals[metric.name])
            rows.append((*where, run.system, metric.name, *found, *choice))
    for table in experiment.tables:
        where = (*origin, experiment.seed, table["title"], table["task"])
        rows += [(*where, name, "mae", mae) for name, mae in results.guesses(table)]
    return csv_lines(header, rows)


def predictions_csv(experiment: Experiment) -> Iterator[str]:
    header = "task system corpus speaker_id video_id clip fold true_age true_gender value"
    speaker = "utterance__appearance__speaker__"
    rows = Prediction.objects.filter(run__experiment=experiment).order_by("pk")
    listed = rows.values_list(
        *("run__task", "run__system", f"{speaker}corpus__name", f"{speaker}code"),
        *("utterance__appearance__video__key", "utterance__clip", "fold"),
        *("true_age", "true_gender", "value"),
    )
    return csv_lines(header, ((*r[:4], Video.name_of(r[4]), *r[5:]) for r in listed.iterator()))


def csv_lines(header: str, rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    names = header.split()
    safe = ([as_text(c) if n in FREE_TEXT else c for n, c in zip_longest(names, r)] for r in rows)
    lines: Iterator[Sequence[object]] = chain([names], safe)
    while batch := list(islice(lines, ROWS_AT_ONCE)):
        text = io.StringIO()
        csv.writer(text).writerows(batch)
        yield text.getvalue()


def latex(experiment: Experiment) -> Iterator[str]:
    yield "% Needs \\usepackage{booktabs}.\n"
    for table in tables(experiment, results.runs_of(experiment)):
        caption = [
            f"{table.about['title']}. {experiment.release}: {table.sides}.",
            "Intervals are 95%, over speakers. Bold is cross-validation's choice.",
            *results.notes(experiment),
        ]
        columns = "".join("r" if cell.number else "l" for cell in table.header)
        parts = ([table.header], table.rows, table.baselines)
        body = "\\midrule\n".join("".join(map(_latex_row, rows)) for rows in parts if rows)
        yield (
            f"\n\\begin{{table*}}\n\\centering\\scriptsize\n"
            f"\\caption{{{_escaped(' '.join(caption))}}}\n"
            f"\\begin{{tabular}}{{{columns}}}\n\\toprule\n{body}\\bottomrule\n"
            "\\end{tabular}\n\\end{table*}\n"
        )


def _latex_row(cells: Sequence[Cell]) -> str:
    def typeset(cell: Cell) -> str:
        text = f"\\textbf{{{_escaped(cell.text)}}}" if cell.best else _escaped(cell.text)
        return f"{text} ({_escaped(cell.aside)})" if cell.aside else text

    return " & ".join(map(typeset, cells)) + " \\\\\n"


def _escaped(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in text)


class Download(NamedTuple):
    title: str
    media_type: str
    write: Callable[[Experiment], Iterable[str]]


DOWNLOADS = {
    "report.html": Download("Report, as one HTML file", "text/html", html),
    "results.csv": Download("Results, CSV", "text/csv", results_csv),
    "predictions.csv": Download("Predictions, CSV", "text/csv", predictions_csv),
    "tables.tex": Download("Tables, LaTeX", "application/x-tex", latex),
    "recipe.toml": Download("Recipe", "application/toml", lambda found: [found.text]),
    "unusable.csv": Download(
        "Unusable clips, CSV",
        "text/csv",
        lambda found: csv_lines("utterance reason", found.unusable),
    ),
}
