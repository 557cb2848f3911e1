"""The files of the 2021 release (Hechmi et al.), in their published form."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from curation.releases.formats import Files, Material
from curation.releases.formats.text import as_text, csv_bytes
from curation.releases.frozen import DRAWN, Cell, Frozen
from curation.releases.splits import TEST, TRAIN, UNTESTABLE, lot, two_sided

MAIN = (
    "Name gender_wiki birth_date_wiki nationality_wiki gender_dbpedia birth_date_dbpedia "
    "nationality_dbpedia gender_gkg birth_date_gkg nationality_gkg video_id title publishing_date "
    "description year_in_title VoxCeleb_ID gender birth_year year_upload_yt recording_year "
    "recording_year_title_only speaker_age speaker_age_title_only"
)
AGE_LIST = "speaker_age birth_year Name VoxCeleb_ID video_id"

People = Mapping[str, Mapping[str, Any]]


class _Video(NamedTuple):
    uploaded: str | None = None
    title_year: int | None = None
    dated_by: str | None = None
    title: str | None = None
    description: str | None = None


def files(material: Material) -> Files:
    frozen = material.frozen
    people = frozen.people()
    found = {"final_dataframe_extended.csv": csv_bytes(MAIN.split(), _main(frozen, people))}
    for side in (TRAIN, TEST):
        found[f"age-{side}.txt"] = csv_bytes(AGE_LIST.split(), _age_list(frozen, people, side))
        listed = [
            speaker
            for speaker in _members(frozen, "gender", side)
            if people[speaker]["gender"] in ("female", "male")
            and _may_serve(people[speaker]["gender_tier"], side)
        ]
        found[f"gender-{side}_set.txt"] = json.dumps(listed).encode()
    return found


def _float(number: float | str | None) -> float | None:
    return None if number is None else float(number)


def _age(row: Mapping[str, Any], born: int | None) -> float:
    """The difference of the years, unless a stated or decided age contradicts that."""
    if born is not None and row["recording_year"] is not None:
        difference = row["recording_year"] - born
        if int(row["age_min"]) <= difference <= row["age_max"] + 1:
            return float(difference)
    return float(row["age"])


def _main(frozen: Frozen, people: People) -> Iterator[tuple[Cell, ...]]:
    said = {(speaker, who): rest for speaker, who, _, *rest in frozen.witnesses.rows}
    personal = {
        speaker: [
            as_text(row["name"]),
            *(
                as_text(cell)
                for who in ("wikidata", "dbpedia", "google")
                for cell in said.get((speaker, who), [None] * 3)
            ),
        ]
        for speaker, row in people.items()
    }
    videos = {(speaker, video): _Video(*rest) for speaker, video, *rest in frozen.videos.rows}
    ages, unknown = frozen.known_ages(), _Video()
    for speaker, name, year in frozen.ages.pick("speaker_id", "video_id", "recording_year"):
        if name is None:
            continue
        video, born = videos.get((speaker, name), unknown), people[speaker]["birth_year"]
        # Subtracting in any other row would bring back an age that the release withholds.
        age = _age(row, born) if (row := ages.get((speaker, name))) else None
        firm = video.dated_by is None
        yield (
            *personal[speaker],
            name,
            as_text(video.title),
            video.uploaded,
            video.description and json.dumps(video.description),
            _float(video.title_year),
            speaker,
            people[speaker]["gender"],
            _float(born),
            _float(video.uploaded and video.uploaded[:4]),
            _float(year) if firm else None,
            _float(year),
            age if firm else None,
            age,
        )


def _members(frozen: Frozen, task: str, side: str) -> list[str]:
    """From the paper's split for the task, or else the corpus's own, or else the drawn one."""
    splits = frozen.sides()
    usable = splits | two_sided(splits) if task in splits else two_sided(splits)
    sides = usable.get(task) or usable.get("default") or splits.get(DRAWN, {})
    return [speaker for speaker, on in sides.items() if on == side]


def _may_serve(tier: str, side: str) -> bool:
    return side != TEST or tier not in UNTESTABLE


def _age_list(frozen: Frozen, people: People, side: str) -> Iterator[tuple[Cell, ...]]:
    """One video a speaker: the published one while it has an age, or else one by lot."""
    published = set(map(tuple, frozen.split_videos.rows))
    usable = defaultdict(list)
    for place, row in frozen.known_ages().items():
        if _may_serve(row["age_tier"], side):
            rank = place not in published, row["age_tier"] in UNTESTABLE, lot(*place)
            usable[place[0]].append((rank, row))
    for speaker in _members(frozen, "age", side):
        if speaker in usable:
            row = min(usable[speaker], key=lambda each: each[0])[1]
            name, born = people[speaker]["name"] or "", people[speaker]["birth_year"]
            name = as_text(name.replace(" ", "_"))
            yield _age(row, born), _float(born), name, speaker, row["video_id"]
