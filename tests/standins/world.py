"""The people and videos that the stand-ins know."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import NamedTuple

from curation.sources.probes import PROBE_PERSON, PROBE_VIDEO
from curation.values.names import words

UNKNOWN = "?"
"""Wikidata's "unknown value"."""


class Claim(NamedTuple):
    """A Wikidata statement. A date's `precision` is by default as fine as it is written."""

    value: str
    rank: str = "normal"
    precision: int | None = None


def claims(given):
    """From one value, one claim, or a list of either."""
    several = given if isinstance(given, list) else [given] if given else []
    return [one if isinstance(one, Claim) else Claim(one) for one in several]


@dataclass
class Human:
    """`gender`, `born`, `died` and `countries` take what `claims` does. A country is a name.

    `qid`, `google` and `title` (English Wikipedia's) are made up if they are None. Empty, they
    keep the person out of Wikidata, Google and DBpedia in that order. DBpedia repeats the first
    birth and death date, unless `dbpedia` gives its own values by property, such as
    `{"dbo:birthDate": ["1983-12-2"]}`. With `human=False` it is a band or a film of that name.
    `generated` marks a person whose facts are fiction under a real speaker's name.
    """

    name: str
    gender: object = ""
    born: object = ""
    died: object = ""
    countries: object = ""
    occupations: tuple[str, ...] = ()
    description: str = ""
    aliases: tuple[str, ...] = ()
    language: str = "en"
    picture: str = ""
    sitelinks: int = 1
    qid: str | None = None
    merged_qids: tuple[str, ...] = ()
    google: str | None = None
    title: str | None = None
    redirects: tuple[str, ...] = ()
    dbpedia: dict[str, list[str]] | None = None
    human: bool = True
    generated: bool = False


@dataclass
class Upload:
    """Times are as YouTube writes them. `live` is a broadcast's start and end."""

    video: str
    title: str = ""
    description: str = ""
    published: str = "2015-06-01T12:00:00Z"
    recorded: str = ""
    live: tuple[str, str] | None = None
    duration: str = "PT10M"


class World:
    """Holds the entities of the services' checks too, unless `probes` is false."""

    def __init__(self, people=(), videos=(), probes=True):
        people, videos = list(people), list(videos)
        if probes:
            name, qid, google, born = PROBE_PERSON
            people.append(Human(name, "male", born, qid=qid, google=google))
            videos.append(
                Upload(PROBE_VIDEO.video, published=f"{PROBE_VIDEO.uploaded}-24T03:00:00Z")
            )
        titles = {person.title for person in people}
        self.people = [_identified(one, number, titles) for number, one in enumerate(people, 1)]
        self.videos = {upload.video: upload for upload in videos}
        self._names = sorted(
            (" ".join(words(name)), number, name)
            for number, person in enumerate(self.people)
            for name in (person.name, *person.aliases)
        )

    @classmethod
    def from_tables(cls, data_folder, names, video_ids, seed=0):
        """The namesakes in `data_folder/people`, filled up until 96% of `names` match.

        `names` may map each name to the gender that a generated person is to have, and
        `video_ids` each id to the name that its title is to hold.
        """
        from tests.standins import generated, tables

        real = tables.namesakes(data_folder / "people", names)
        return cls(real + generated.people(names, real, seed), generated.videos(video_ids, seed))

    def search(self, text):
        """Each person with a name that starts so, and that name. The best known come first."""
        start = " ".join(words(text))
        after = (
            self._names[at] for at in range(bisect_left(self._names, (start,)), len(self._names))
        )
        hits = islice(takewhile(lambda entry: start and entry[0].startswith(start), after), 500)
        best = {}
        for key, number, name in hits:
            best.setdefault(number, (key != start, -self.people[number].sitelinks, number, name))
        return [(self.people[number], name) for *_, number, name in sorted(best.values())]


def _identified(person, number, titles):
    title = person.title
    if title is None:
        title = f"{person.name} ({number})" if person.name in titles else person.name
        titles.add(title)
    return replace(
        person,
        qid=f"Q{900_000_000 + number}" if person.qid is None else person.qid,
        google=f"/g/11x{number}" if person.google is None else person.google,
        title=title,
    )
