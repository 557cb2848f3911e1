"""Plotly figures as plain JSON. Colours are names, which plots.js turns into the theme's."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from modeling.models import Run

Json = Mapping[str, Any]

SERIES = ("$first", "$second", "$third", "$fourth", "$fifth", "$sixth")
CURVES = 3


class Figure(NamedTuple):
    """`caption` says in words what it shows."""

    title: str
    caption: str
    plot: Json


def figures(run: Run) -> list[Figure]:
    details, facts = run.details, run.details["facts"]
    found = [errors_by_age([run])] if details["by_age"] else []
    if run.task == Run.Task.AGE:
        found.append(_against_truth(details["points"]))
    if similarity := facts.get("similarity"):
        found += [_similarity(similarity), _curves(facts.get("label_curves"), similarity)]
    if losses := facts.get("losses"):
        found.append(_losses(losses))
    return found


def loss_line(losses: Sequence[float]) -> str:
    """The points of an SVG line in a box of 100 by 100, for a page that redraws it each second."""
    low, high, last = min(losses), max(losses), max(1, len(losses) - 1)
    heights = (98 - 96 * (loss - low) / (high - low or 1) for loss in losses)
    return " ".join(f"{100 * n / last:.2f},{height:.2f}" for n, height in enumerate(heights))


def _losses(losses: Sequence[float]) -> Figure:
    line = {"x": [*range(1, len(losses) + 1)], "y": losses, "line": {"color": SERIES[0]}}
    layout = {"xaxis": _axis("Epoch"), "yaxis": _axis("Loss")}
    caption = "The network's mean loss in each epoch, on all training speakers."
    return Figure("Training loss", caption, {"data": [line], "layout": layout})


def errors_by_age(runs: Sequence[Run]) -> Figure:
    """The first paper's Figure 2. The speakers are the first run's."""
    years, bands = runs[0].details["band_years"], runs[0].details["by_age"]
    is_age = runs[0].task == Run.Task.AGE
    name = "MAE in years" if is_age else "Share of wrong answers"
    speakers = {
        "type": "bar",
        "name": "Test speakers",
        "x": [band["group"] + years / 2 for band in bands],
        "y": [band["speakers"] for band in bands],
        "width": 0.9 * years,
        "marker": {"color": "$line"},
    }
    lines = [
        {
            "name": _text(f"{run.system} (run {run.pk})" if len(runs) > 1 else name),
            "x": [band["group"] + years / 2 for band in run.details["by_age"]],
            "y": [round(band["error"], 3) for band in run.details["by_age"]],
            "mode": "lines+markers",
            "line": {"color": colour},
            "yaxis": "y2",
        }
        for run, colour in zip(runs, SERIES, strict=False)
    ]
    layout = {
        "xaxis": _axis("True age"),
        "yaxis": _axis("Test speakers", side="right", showgrid=False),
        "yaxis2": _axis(name, overlaying="y", side="left", rangemode="tozero", tickmode="auto"),
    }
    return Figure(
        "MAE by age" if is_age else "Mistakes by age",
        f"In bands of {years} years, with the number of test speakers in each.",
        {"data": [speakers, *lines], "layout": layout},
    )


def _against_truth(points: Sequence[Sequence[Any]]) -> Figure:
    ages = [age for point in points for age in point[:2]]
    ends = [min(ages), max(ages)]
    data: list[Json] = [
        {"x": ends, "y": ends, "mode": "lines", "name": "Exact", "line": {"color": "$edge"}}
    ]
    genders = sorted({gender or "unknown" for *_, gender in points})
    for gender, colour, symbol in zip(genders, SERIES, range(len(SERIES)), strict=False):
        own = [point for point in points if (point[2] or "unknown") == gender]
        marker = {"color": colour, "size": 6, "opacity": 0.7, "symbol": symbol}
        x, y = [point[0] for point in own], [point[1] for point in own]
        data.append({"x": x, "y": y, "mode": "markers", "name": _text(gender), "marker": marker})
    layout = {"xaxis": _axis("True age"), "yaxis": _axis("Predicted age")}
    caption = f"{len(points):,} test utterances. Points off the line are errors."
    return Figure("Predicted against true", caption, {"data": data, "layout": layout})


def _similarity(similarity: Json) -> Figure:
    ages = [f"{age:g}" for age in similarity["ages"]]
    trace = {"type": "heatmap", "x": ages, "y": ages, "z": similarity["rows"]}
    axis = _axis("Age class", type="category", nticks=12, showgrid=False, constrain="domain")
    return Figure(
        "Similarity of age classes",
        "One less the distance between two classes' mean training vectors, over the largest.",
        {
            "data": [trace | {"colorscale": "Viridis", "colorbar": {"thickness": 12}}],
            "layout": {"xaxis": axis, "yaxis": axis | {"scaleanchor": "x"}},
        },
    )


def _curves(trained_on: Json | None, similarity: Json) -> Figure:
    ages, rows = (trained_on or similarity)["ages"], (trained_on or similarity)["rows"]
    picked = sorted({len(ages) * (2 * n + 1) // (2 * CURVES) for n in range(CURVES)})
    data = [
        {"x": ages, "y": rows[n], "mode": "lines", "name": f"Age {ages[n]:g}"}
        | {"line": {"color": colour}}
        for n, colour in zip(picked, SERIES, strict=False)
    ]
    caption = (
        "The labels that the extractor was trained to reconstruct, for three classes."
        if trained_on
        else "This embedding used no labels. These are the data-driven ones that it would give."
    )
    layout = {"xaxis": _axis("Age class"), "yaxis": _axis("Label")}
    return Figure("Label curves", caption, {"data": data, "layout": layout})


def _axis(title: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": title}, **more}


def _text(text: str) -> str:
    """Plotly reads some HTML in its labels."""
    return escape(text, quote=False)
