"""The tables of the 2021 release of VoxCeleb's ages and genders (Hechmi et al.)."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

import orjson

from curation.entries import Appearance, Entry, Field, Person, Side, SourceSpec, Statement, Video
from curation.importers.cells import filled
from curation.importers.files import InputFile
from curation.importers.reading import Options, Reading
from curation.importers.rows import RowReader, SkipRowError
from curation.importers.splits import split_of
from curation.importers.tables import Table, noted
from curation.importers.voxceleb import VOXCELEB
from curation.values.dates import date_statement
from curation.values.partial_date import from_iso

_LICENCE = "MIT, as part of the 2021 release"

ENRICHMENT_2021 = SourceSpec(
    "enrichment-2021", origins=("wikidata", "dbpedia", "youtube"), licence=_LICENCE
)
WIKIDATA_2021 = SourceSpec("wikidata-2021", origins=("wikidata",), licence=_LICENCE)
DBPEDIA_2021 = SourceSpec("dbpedia-2021", origins=("dbpedia",), licence=_LICENCE)
# The release read these values from Wikidata, through the entity that Google picked.
GOOGLE_2021 = SourceSpec("google-2021", origins=("wikidata",), licence=_LICENCE)
YOUTUBE_2021 = SourceSpec("youtube-2021", origins=("youtube",), licence=_LICENCE)

_SUFFIXES = {"wiki": WIKIDATA_2021, "dbpedia": DBPEDIA_2021, "gkg": GOOGLE_2021}
_FACTS = {
    f"{field} {suffix}": field.replace("_", "") + suffix
    for suffix in _SUFFIXES
    for field in ("gender", "birth_date", "nationality")
}
_SHARED = {"speaker_id": "voxcelebid", "name": "name", "video_id": "videoid"}
_MAIN = {"title": "title", "description": "description", "upload_date": "publishingdate"}
_SPLIT = {"birth_year": "birthyear", "age": "speakerage"}
_LABELS = {
    "birth_year": "birthyear",
    "age": "age",
    "gender": "gender",
    "nationality": "nationality",
    "title": "videotitle",
}
_WHOLE_ESCAPES = re.compile(r'"(?:[^"\\]++|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])*+')


def main_table(file: InputFile, options: Options) -> Reading | None:
    """Derived columns such as `gender` and `speaker_age` are a policy's answers, not claims."""
    if not file.table.has("voxcelebid birthdatewiki birthdatedbpedia birthdategkg"):
        return None
    rows = _rows(file.table, _SHARED | _MAIN | _FACTS, options)
    return _reading("2021 table", rows, rows.entries(partial(_main_row, set())))


def label_table(file: InputFile, options: Options) -> Reading | None:
    if not file.table.has("voxcelebid videoid age birthyear uploadyearimplied"):
        return None
    rows = _rows(file.table, _SHARED | _LABELS, options)
    return _reading("2021 labels", rows, rows.entries(partial(_label_row, "")))


def age_split(file: InputFile, options: Options) -> Reading | None:
    # Any table of VoxCeleb ages may have these columns; with a gender too, it is someone else's.
    if not file.table.has("speakerage birthyear name voxcelebid videoid") or file.table.has(
        "gender"
    ):
        return None
    rows = _rows(file.table, _SHARED | _SPLIT, options)
    side = split_of(file.path)[1]
    reason = "no split is kept, since the file's name says neither train nor test"
    warning = [] if side else [noted(1, file.path.name, reason)]
    return _reading("2021 age split", rows, chain(warning, rows.entries(partial(_label_row, side))))


def _rows(table: Table, headers: dict[str, str], options: Options) -> RowReader:
    fields = {field: table.keys.index(key) for field, key in headers.items() if key in table.keys}
    return RowReader(table, fields, options.dates)


def _reading(kind: str, rows: RowReader, entries: Iterator[Entry]) -> Reading:
    columns = [column._replace(field=column.field.partition(" ")[0]) for column in rows.columns()]
    return Reading(kind, entries, rows.progress, ENRICHMENT_2021, VOXCELEB, columns=columns)


def _main_row(seen: set[tuple[str | None, ...]], row: RowReader) -> Iterator[Entry]:
    speaker, video = row.id("speaker_id", required=False), row.id("video_id", required=False)
    cells = row.cells
    if not (speaker or video or "name" in cells):
        raise SkipRowError("speaker_id", "the row has no id, name or video")
    # Every video of a speaker repeats the facts.
    facts = (speaker, cells.get("name"), *map(cells.get, _FACTS))
    if facts not in seen:
        yield from _records(row, speaker)
        seen.add(facts)
    if speaker and video:
        yield Appearance(speaker, video)
    if video and not cells.keys().isdisjoint(_MAIN):
        description = _description(cells.get("description", ""))
        uploaded = row.date("upload_date", Field.UPLOAD_DATE)
        yield Video(
            video, speaker, cells.get("title", ""), description, uploaded, source=YOUTUBE_2021
        )


def _records(row: RowReader, speaker: str) -> Iterator[Person]:
    """Without an id they are matched by name, which is how the release found them."""
    name = row.name("name")
    for suffix, source in _SUFFIXES.items():
        statements = row.gender(f"gender {suffix}")
        statements += row.date(f"birth_date {suffix}", Field.BIRTH_DATE)
        statements += row.countries(f"nationality {suffix}")
        if statements and (speaker or name):
            yield Person(speaker or name, name, statements, speaker, source=source)


def _description(cell: str) -> str:
    """A JSON string, which may have been cut anywhere."""
    if not cell.startswith('"'):
        return cell
    try:
        return filled(orjson.loads(cell))
    except orjson.JSONDecodeError:
        # Unlike orjson, json accepts the half of an emoji that a cut leaves.
        whole = _WHOLE_ESCAPES.match(cell)
        return filled(json.loads(whole[0] + '"', strict=False)) if whole else cell


def _label_row(side: str, row: RowReader) -> Iterator[Entry]:
    speaker, video = row.id("speaker_id"), row.id("video_id", required=False)
    birth = row.date("birth_year", Field.BIRTH_DATE)
    statements = birth + row.gender("gender") + row.countries("nationality")
    yield Person(speaker, row.name("name"), statements, speaker)
    if video:
        yield Appearance(speaker, video)
        recorded = _recording_year(row, birth)
        if recorded or "title" in row.cells:
            yield Video(video, speaker, row.cells.get("title", ""), statements=recorded)
    if side:
        yield Side("age", speaker, side)


def _recording_year(row: RowReader, birth: list[Statement]) -> list[Statement]:
    """The release's age is a difference of years, so it is the recording year that it states."""
    age = row.age("age")
    if not (birth and birth[0].value and age and age[0].value):
        return []
    if not float(age[0].value).is_integer():
        row.note("age", "not a whole number of years")
        return []
    year = from_iso(birth[0].value).year + int(age[0].value)
    return [date_statement(Field.RECORDING_DATE, str(year))]
