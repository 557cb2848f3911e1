"""How often a birth year that is found by name alone is the one in the 2021 release.

The speaker lists and the people tables go through `voxledger ingest`. Every 2021 label is left out
of the input, and used as the truth.
"""

import argparse
import csv
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.product import DATA, LISTS, Product

GOAL = 0.995
Row = dict[str, str]


def truth(data: Path) -> dict[str, int]:
    return {
        row["VoxCeleb_ID"]: int(float(row["birth_year"]))
        for name in ("age-train.txt", "age-test.txt", "enrichment_2021_labels.csv")
        for row in _rows(data / "voxceleb" / name)
        if row["birth_year"]
    }


def _rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def labelled(folder: Path, *inputs: Path) -> list[Row]:
    product = Product(folder / "home")
    product.run("ingest", *inputs)
    product.run("release", "1", "--out", folder / "out")
    return _rows(next((folder / "out").rglob("speakers.csv")))


GROUPS: dict[str, Callable[[Row], bool]] = {
    "all": lambda row: True,
    "VoxCeleb1": lambda row: row["subset"].startswith("VoxCeleb1"),
    "corroborated": lambda row: row["birth_year_tier"] == "corroborated",
    "matched": lambda row: row["birth_year_tier"] == "matched",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=DATA)
    parser.add_argument("--list", action="store_true", help="print those that differ")
    options = parser.parse_args()
    known = truth(options.data)
    with tempfile.TemporaryDirectory() as folder:
        lists = [options.data / "voxceleb" / name for name in LISTS]
        speakers = labelled(Path(folder), *lists, options.data / "people")
    dated = [row for row in speakers if row["birth_year"]]
    wrong = [
        row for row in dated if known.get(row["speaker_id"]) not in (None, int(row["birth_year"]))
    ]
    print(f"{len(dated):,} of {len(speakers):,} speakers get a birth year.")
    print(f"The 2021 release has one for {len(known):,}. Goal: {GOAL:.1%} agree.\n")
    print(f"{'':<14}{'labelled':>9}{'compared':>9}{'differ':>7}{'agree':>8}")
    for name, holds in GROUPS.items():
        group = list(filter(holds, dated))
        compared = sum(row["speaker_id"] in known for row in group)
        differ = sum(map(holds, wrong))
        agree = f"{1 - differ / compared:.2%}" if compared else "-"
        print(f"{name:<14}{len(group):>9,}{compared:>9,}{differ:>7}{agree:>8}")
    for row in wrong if options.list else ():
        code = row["speaker_id"]
        print(f"{code} {row['name']}: {row['birth_year']}, against {known[code]} in 2021")


if __name__ == "__main__":
    main()
