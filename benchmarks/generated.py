"""A fictional corpus of any size. At scale 1 it is as large as VoxCeleb, with 10,000 conflicts."""

import csv
import json
import random
import string
from collections.abc import Iterable, Sequence
from pathlib import Path

SPEAKERS = 7_500
VIDEOS_EACH = 22.7
DATED = 0.1
"""The share of videos with a title and an upload date."""

_SYLLABLES = [a + b for a in "bdfghklmnprstvz" for b in ("a", "e", "i", "o", "u", "é", "an", "or")]
_ID_LETTERS = string.ascii_letters + string.digits + "-_"
_COUNTRIES = ("US", "GB", "DE", "FR", "IN", "IT", "BR", "JP", "NO", "MX")


def write_corpus(folder: Path, scale: float) -> None:
    """Two in three speakers get a gender conflict, and two in three a birth-year conflict."""
    rng = random.Random(8)
    speakers, almanac, register, videos = [], [], [], []
    listed: dict[str, list[str]] = {}
    for number in range(round(SPEAKERS * scale)):
        code, born = f"g{number:06d}", rng.randint(1935, 1995)
        name = " ".join("".join(rng.choices(_SYLLABLES, k=3)).title() for _ in range(2))
        gender, other = rng.sample(("female", "male"), 2)
        side = "test" if number % 10 == 0 else "train"
        speakers.append((code, name, other if number % 3 else gender, f"part {number % 4}", side))
        almanac.append((name, gender, f"{born}-0{rng.randint(1, 9)}-15", rng.choice(_COUNTRIES)))
        register.append((name, born + (number % 3 != 1), "Fictional person"))
        count = 1 + round(rng.expovariate(1 / (VIDEOS_EACH - 1)))
        listed[code] = [_video_id(rng) for _ in range(count)]
        for video in listed[code]:
            if rng.random() < DATED:
                year = rng.randint(2008, 2018)
                videos.append((video, f"{name} interview, 3 May {year}", f"{year}-06-20"))
    folder.mkdir(parents=True)
    write_table(folder / "speakers.csv", "speaker_id name gender subset split", speakers)
    write_table(folder / "almanac.csv", "name gender birth_date nationality", almanac)
    write_table(folder / "register.csv", "name birth_year description", register)
    write_table(folder / "videos.csv", "video_id title upload_date", videos)
    (folder / "appearances.json").write_text(json.dumps(listed))


def _video_id(rng: random.Random) -> str:
    return "".join(rng.choices(_ID_LETTERS, k=9)) + rng.choice(string.digits) + rng.choice("AEIM")


def write_table(path: Path, header: str, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(), *rows])
