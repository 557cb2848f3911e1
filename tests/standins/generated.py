"""Made-up people and videos that fill a world up to the coverage of the 2021 release."""

import random
from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta

from curation.values.genders import gender_statement
from curation.values.names import likeness, name_key
from tests.standins.world import Claim, Human, Upload

MATCHED = 0.96
UNAVAILABLE = 0.115

_COUNTRIES = ("United States", "United Kingdom", "India", "Germany", "France", "Brazil")
_OCCUPATIONS = ("actor", "singer", "politician", "footballer", "presenter", "writer")
_TITLES = (
    "{name} interview",
    "{name} on the new season",
    "A talk with {name}",
    "{name} answers your questions",
    "Entretien avec {name}",
    "{name} backstage",
    "{name} interview {year}",
    "{name} im Gespräch, {day:%d.%m.%Y}",
)
_DESCRIPTIONS = (
    "",
    "Subscribe for more.",
    "{name} talks about work and family.\nhttps://example.org/{year}/talk",
    "{name} came to the studio. © {year} Example Media",
    "{name} at the {year} festival.",
    "Recorded {day:%B %Y}.",
)


def people(names, real, seed):
    known = defaultdict(list)
    for name in (name for person in real for name in (person.name, *person.aliases)):
        known[name_key(name)].append(name)
    distinct = sorted(set(names))
    missing = [
        name
        for name in distinct
        if not any(likeness(name, other) for other in known[name_key(name)])
    ]
    chance = random.Random(f"{seed} people")
    count = max(0, len(missing) - round(len(distinct) * (1 - MATCHED)))
    genders = names if isinstance(names, Mapping) else {}
    return [_person(name, genders.get(name, ""), chance) for name in chance.sample(missing, count)]


def videos(video_ids, seed):
    chance = random.Random(f"{seed} videos")
    distinct = sorted(set(video_ids))
    names = video_ids if isinstance(video_ids, Mapping) else {}
    available = chance.sample(distinct, round(len(distinct) * (1 - UNAVAILABLE)))
    return [_upload(video, names.get(video, "Our guest"), chance) for video in available]


def _person(name, gender, chance):
    born = date(1940, 1, 1) + timedelta(chance.randrange(55 * 365))
    wrong = Claim(str(born.year - 2), "deprecated")
    occupation = chance.choice(_OCCUPATIONS)
    return Human(
        name,
        gender=gender_statement(gender).value or chance.choice(("female", "male")),
        born=chance.choices([str(born), str(born.year), [str(born), wrong]], [90, 7, 3])[0],
        countries=chance.choice(_COUNTRIES),
        occupations=(occupation,),
        description=occupation,
        language=chance.choice(("en", "en", "mul")),
        sitelinks=chance.randint(1, 40),
        generated=True,
    )


def _upload(video, name, chance):
    uploaded = date(2007, 1, 1) + timedelta(chance.randrange(11 * 365))
    day = uploaded - timedelta(chance.randrange(20))
    title, description = (
        chance.choice(texts).format(name=name, year=day.year, day=day)
        for texts in (_TITLES, _DESCRIPTIONS)
    )
    return Upload(
        video,
        title,
        description,
        published=f"{uploaded}T12:00:00Z",
        recorded=f"{day}T00:00:00Z" if chance.random() < 0.05 else "",
        live=(f"{uploaded}T11:00:00Z", f"{uploaded}T11:10:00Z") if chance.random() < 0.01 else None,
    )
