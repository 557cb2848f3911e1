"""A small corpus of fictional people, with faults planted so that every conflict opens."""

import random
from dataclasses import dataclass, replace

from curation.entries import (
    Appearance,
    Entry,
    Field,
    Person,
    Side,
    SourceKind,
    SourceSpec,
    Statement,
    Video,
    VoiceFlag,
)
from curation.values.countries import country_statements
from curation.values.dates import date_statement
from curation.values.genders import gender_statement

YEARS = (2008, 2020)
SPEAKERS = 60

CORPUS = SourceSpec("sample", SourceKind.CORPUS)
ALMANAC = SourceSpec("sample-almanac")
REGISTER = SourceSpec("sample-register")
VIDEOS = SourceSpec("sample-videos")
MODEL = SourceSpec("sample-invented-model")

_GIVEN = {
    "female": "Amara Béatrix Cosima Delphine Elowen Freya Ingrid Liesel Noémi Odalys Signe Zofia",
    "male": "Anselm Bastien Caspar Dmitri Émile Florian Gideon Joaquín Leopold Matías Søren Tobiah",
}
_FAMILY = (
    "Ashen Brindle Cobble Dunmar Ember Fallow Glim Harrow Ives Quill",
    "brook croft mere stow vane wick",
)
_WORK = ("novelist", "chef", "astronomer", "cellist", "architect", "comedian", "senator", "rower")
_COUNTRIES = ("Canada", "France", "Germany", "India", "Ireland", "Norway", "Spain")
_OCCASIONS = ("Interview with {}", "{} on stage", "An evening with {}", "{} answers questions")


@dataclass(frozen=True)
class Figure:
    """The truth about one fictional speaker. `recorded` is the year of each video, by name."""

    code: str
    name: str
    gender: str
    born: str
    country: str
    work: str
    recorded: dict[str, int]

    @property
    def birth_year(self) -> int:
        return int(self.born[:4])


def figures() -> list[Figure]:
    rng = random.Random(2021)
    families = [start + end for start in _FAMILY[0].split() for end in _FAMILY[1].split()]
    made = []
    for number, family in enumerate(rng.sample(families, SPEAKERS), 1):
        gender = "female" if number % 2 else "male"
        made.append(
            Figure(
                f"s{number:03d}",
                f"{rng.choice(_GIVEN[gender].split())} {family}",
                gender,
                f"{rng.randint(1938, 1994)}-{rng.randint(1, 12):02d}-{rng.randint(2, 28):02d}",
                rng.choice(_COUNTRIES),
                rng.choice(_WORK),
                {f"talk{n}": rng.randint(*YEARS) for n in range(1, rng.randint(4, 6))},
            )
        )
    # One person under two ids.
    made[-1] = replace(made[-3], code=made[-1].code, recorded=made[-1].recorded)
    return made


def entries() -> dict[SourceSpec, list[Entry]]:
    people = figures()
    mislabelled, disputed, misborn, namesake, forebear, misdated, infant, misheard = (
        people[0:3], people[3], people[4:6], people[6], people[7], people[8], people[9], people[10]
    )  # fmt: skip
    said: dict[SourceSpec, list[Entry]] = {s: [] for s in (CORPUS, ALMANAC, REGISTER, VIDEOS)}
    for number, each in enumerate(people):
        listed = _other(each.gender) if each in mislabelled else each.gender
        side = "test" if number % 5 > 2 else "train"
        said[CORPUS] += [
            Person(each.code, each.name, [gender_statement(listed[0])], each.code, side),
            Side("default", each.code, side),
            *(Appearance(each.code, video) for video in each.recorded),
        ]
        said[VIDEOS] += [_video(each, video) for video in each.recorded]
        if each is forebear:
            said[ALMANAC].append(
                _record(replace(each, born="1902", work="portrait painter"), "1979")
            )
            continue
        said[ALMANAC].append(_record(each))
        if each is disputed:
            said[REGISTER].append(_record(replace(each, gender=_other(each.gender))))
        elif each in misborn:
            said[REGISTER].append(_record(replace(each, born=str(each.birth_year + 2))))
        elif each is namesake:
            said[ALMANAC].append(
                _record(replace(each, born=str(each.birth_year - 14), work="jockey"))
            )
        elif number % 4:
            said[REGISTER].append(_record(replace(each, born=str(each.birth_year))))
    wrong_year = _date(Field.RECORDING_DATE, misdated.recorded["talk1"] - 3)
    too_early = _date(Field.RECORDING_DATE, infant.birth_year + 1)
    said[REGISTER].append(Video("talk1", misdated.code, statements=[wrong_year]))
    said[VIDEOS].append(
        Video("archive", infant.code, f"{infant.name}: an early lecture", "", [too_early])
    )
    return said | {MODEL: [VoiceFlag(misheard.code, _other(misheard.gender), 0.97)]}


def _other(gender: str) -> str:
    return "male" if gender == "female" else "female"


def _date(about: Field, value: object) -> Statement:
    return date_statement(about, str(value))


def _record(each: Figure, died: str = "") -> Person:
    statements = [
        gender_statement(each.gender),
        _date(Field.BIRTH_DATE, each.born),
        *country_statements(each.country),
        *([_date(Field.DEATH_DATE, died)] if died else []),
    ]
    return Person(
        f"{each.name} ({each.work})", each.name, statements, description=f"Fictional {each.work}"
    )


def _video(each: Figure, video: str) -> Video:
    """The first three videos are dated, each in another way; the rest have only an upload."""
    year, number = each.recorded[video], int(video[-1])
    title = _OCCASIONS[number % len(_OCCASIONS)].format(each.name)
    title += {1: f" (14 March {year})", 2: f", {year}"}.get(number, "")
    description = {2: f"Our guest for the {year} season.", 3: f"Recorded February {year}."}.get(
        number, ""
    )
    return Video(video, each.code, title, description, [_date(Field.UPLOAD_DATE, f"{year}-06-20")])
