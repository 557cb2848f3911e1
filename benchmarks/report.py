"""Prints the timings beside their goals."""

from collections.abc import Iterator

from benchmarks.results import Results, Series

GROWING = ("ingest", "rebuild", "release")
MOST_MEGABYTES = 2000


def add_growth(results: Results) -> None:
    for (size, database, name), large in list(results.series.items()):
        small = results.series.get(("generated-1x", database, name))
        if small and size == "generated-10x" and name.removeprefix("voxledger ") in GROWING:
            growth = results.of("1x to 10x", database, name, "x", at_most=10)
            growth.add(large.median / small.median)


def misses(each: Series) -> Iterator[str]:
    if each.at_most and each.p95 > each.at_most:
        yield f"{each.p95:,.1f} {each.unit}, goal {each.at_most:g} {each.worst}"
    elif each.at_most and each.values[0] > each.at_most:
        yield f"{each.values[0]:,.1f} {each.unit} the first time, goal {each.at_most:g}"
    if each.at_least and each.median < each.at_least:
        yield f"{each.median:.3g} {each.unit}, goal {each.at_least:g}"
    if each.megabytes > MOST_MEGABYTES:
        yield f"{each.megabytes:,.0f} MB, goal {MOST_MEGABYTES:,}"


def missed(results: Results) -> list[str]:
    return [
        f"{each.size} on {each.database}, {each.name}: {miss}".strip()
        for each in results.series.values()
        for miss in misses(each)
    ]


def print_table(results: Results, size: str, database: str, shown: int) -> None:
    """Of the requests that have a goal, only the slowest are shown."""
    own = results.at(size, database)
    goals = {s.name: s.at_most for s in own if s.unit == "ms" and s.at_most}
    quick = sorted((s for s in own if s.name in goals), key=lambda s: -s.p95)
    if own:
        print(f"\n{f'{size} on {database}':<72}   n    first   median     95th")
    for each in [s for s in own if s.name not in goals] + quick[:shown]:
        figures = "".join(f"{value:>9,.2f}" for value in (each.values[0], each.median, each.p95))
        memory = f"{each.megabytes:>6,.0f} MB" if each.megabytes else ""
        verdict = "  MISSED" * any(misses(each))
        print(f"{each.name:<72}{len(each.values):>4}{figures} {each.unit:<2}{memory}{verdict}")
    if quick:
        met = sum(each.p95 <= goals[each.name] for each in quick)
        print(f"{met} of {len(quick)} kinds of request are within their goal.", flush=True)


def print_list(title: str, lines: list[str]) -> None:
    print(f"\n{title}: {len(lines) or 'none'}", *(f"  {line}" for line in lines), sep="\n")
