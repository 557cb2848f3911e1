"""Coverage and agreement of the recording-date rules on real titles and descriptions.

Neither data set has true recording dates; docs/recording-dates.md says what the figures show.
"""

import argparse
import csv
import time
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from curation.dating import Dating, date_video, date_video_as_paper, text_statements
from curation.entries import Field, Statement
from curation.values.partial_date import PartialDate, from_iso

HALVES = ("tuning", "held-out")
CORPUS_VIDEOS = 170_000
YEARS_LATER = 3


class Sample(NamedTuple):
    """`upload` stands in for the truth, as the paper's rule and trending videos allow."""

    video: str
    title: str
    description: str
    upload: PartialDate

    @property
    def half(self) -> str:
        return HALVES[zlib.crc32(self.video.encode()) % 2]


class Score(NamedTuple):
    """How many videos are dated, and how many of those to the year of their real upload."""

    dated: int
    agree: int

    def __str__(self) -> str:
        share = f"{self.agree / self.dated:.1%}" if self.dated else "-"
        return f"{self.dated:>6} {self.agree:>6} {share:>7}"


Policy = Callable[[Sequence[Statement]], Dating[Statement]]
POLICIES: dict[str, Policy] = {"paper": date_video_as_paper, "default": date_video}
# Moving or hiding the upload date keeps a rule from reading its answer off that date.
UPLOADS = {"real": 0, f"{YEARS_LATER} years later": YEARS_LATER, "hidden": None}


def voxceleb_titles(data: Path) -> list[Sample]:
    rows = _rows(data / "voxceleb" / "enrichment_2021_labels.csv", "Video_ID")
    return [
        Sample(video, row["Video_Title"], "", PartialDate(int(float(row["upload_year_implied"]))))
        for video, row in rows.items()
    ]


def trending_videos(data: Path) -> list[Sample]:
    return [
        Sample(video, row["title"], row["description"], from_iso(row["publishedAt"][:10]))
        for video, row in _rows(data / "youtube" / "trending.csv", "video_id").items()
    ]


def _rows(path: Path, key: str) -> dict[str, dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def evidence(sample: Sample, delay: int | None = 0) -> list[Statement]:
    """The sample's claims, with its upload `delay` years later, or without one."""
    statements = text_statements(sample.title, sample.description)
    if delay is not None:
        upload = sample.upload._replace(year=sample.upload.year + delay)
        statements.append(Statement(Field.UPLOAD_DATE, str(upload), str(upload), upload.precision))
    return statements


def score(samples: list[Sample], policy: Policy, delay: int | None, *, weak: bool) -> Score:
    """`weak` says whether `title_only` dates count."""
    datings = ((sample, policy(evidence(sample, delay))) for sample in samples)
    agreements = [
        dating.date.year == sample.upload.year
        for sample, dating in datings
        if dating.date and (weak or not dating.title_only)
    ]
    return Score(len(agreements), sum(agreements))


def report(name: str, samples: list[Sample]) -> None:
    disputed = sum(date_video(evidence(sample)).disputed for sample in samples)
    print(f"\n{name}: {len(samples)} videos, {disputed} disputed")
    print(f"{'':24}{'without title_only':>21} {'with title_only':>21}")
    print(f"{'upload date':15}{'policy':8}" + f" {'dated':>6} {'agree':>6} {'':7}" * 2)
    for upload, delay in UPLOADS.items():
        for policy_name, policy in POLICIES.items():
            firm, every = (score(samples, policy, delay, weak=weak) for weak in (False, True))
            print(f"{upload:15}{policy_name:8} {firm} {every}")


def list_dated(samples: list[Sample]) -> None:
    for sample in samples:
        dating = date_video(evidence(sample))
        if dating.date:
            words = [claim.raw for claim in dating.used if claim.field != Field.UPLOAD_DATE]
            print(sample.video, sample.upload, dating.date, dating.reason, words, sep="\t")


def report_speed(name: str, samples: list[Sample]) -> None:
    started = time.process_time()
    read = [evidence(sample) for sample in samples]
    between = time.process_time()
    for statements in read:
        date_video(statements)
    scale = CORPUS_VIDEOS / len(samples)
    reading, dating = (between - started) * scale, (time.process_time() - between) * scale
    print(f"{CORPUS_VIDEOS:,} like {name}: {reading:.1f} s to read, {dating:.1f} s to date")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--list", action="store_true", help="print each dated video instead")
    options = parser.parse_args(arguments)
    try:
        sets = {
            "VoxCeleb titles": voxceleb_titles(options.data),
            "trending videos": trending_videos(options.data),
        }
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing")
    for name, samples in sets.items():
        half = [sample for sample in samples if sample.half == options.half]
        if options.list:
            list_dated(half)
        else:
            report(f"{name}, {options.half} half", half)
            report_speed(name, samples)


if __name__ == "__main__":
    main()
