"""Which column fills which field: the user's choice first, then the headers, then the cells."""

from collections.abc import Mapping

from curation.errors import UserError
from curation.importers.cells import youtube_id
from curation.importers.fields import FIELDS, HEADERS, NAMES, VIDEO_FACTS, header_key
from curation.importers.presets import Preset
from curation.importers.reading import Unreadable
from curation.importers.tables import Table
from curation.importers.voxceleb import corpus_of
from curation.values.ids import wikidata_id

_SPELLINGS = {key: field for field in FIELDS for key in (*HEADERS[field], header_key(field))}
_PERSONAL = {"gender", "birth_date", "birth_year", "nationality", "age"}
_VAGUE_HEADERS = ("url", "link", "id", "person", "item", "label", "title")


def map_columns(table: Table, preset: Preset, wishes: Mapping[str, str]) -> dict[str, int]:
    """Each field's column, by position."""
    chosen = {_field(field): _column(table, column) for field, column in wishes.items()}
    found = {field: index for field, index in chosen.items() if index is not None}

    def take(field: str, key: str) -> None:
        if field and field not in chosen and field not in found and key in table.keys:
            index = table.keys.index(key)
            if index not in found.values():
                found[field] = index

    for field, key in preset.fields.items():
        take(field, key)
    for field, keys in HEADERS.items():
        for key in keys:
            if key not in _VAGUE_HEADERS:
                take(field, key)
    for key in _VAGUE_HEADERS:
        if key in table.keys:
            take(_meaning(key, table, found), key)
    return found


def _meaning(key: str, table: Table, found: Mapping[str, int]) -> str:
    """The field that a vague header stands for in this table."""
    samples = table.samples(table.keys.index(key))
    named = bool(NAMES & found.keys())
    if key in ("url", "link"):
        return "video_id" if samples and all(map(youtube_id, samples)) and not named else "url"
    if key == "title" and "video_id" in found:
        return "title"
    if key != "title" and samples and all(map(wikidata_id, samples)):
        return "wikidata_id"
    if key != "id":
        return "" if named or "speaker_id" in found else "name"
    if corpus_of(samples):
        return "speaker_id"
    if named or {"person", "label"} & set(table.keys):
        return "record_id"
    titled = "title" in table.keys and "video_id" not in found
    if _PERSONAL & found.keys():
        return "record_id" if titled else "speaker_id"
    about_videos = titled or (VIDEO_FACTS - {"description"}) & found.keys()
    return "video_id" if about_videos else "speaker_id"


def _field(name: str) -> str:
    field = name if name in FIELDS else _SPELLINGS.get(header_key(name))
    if field is None:
        raise UserError(f"There is no field {name!r}. The fields are: {', '.join(FIELDS)}.")
    return field


def _column(table: Table, name: str) -> int | None:
    if not name:
        return None
    if name in table.names:
        return table.names.index(name)
    if (key := header_key(name)) and key in table.keys:
        return table.keys.index(key)
    raise Unreadable(
        f"{table.path.name} has no column {name!r}. Its columns are: {', '.join(table.names)}.",
        table.columns({}),
    )
