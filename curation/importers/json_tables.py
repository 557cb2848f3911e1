"""JSON documents and JSON Lines."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import orjson

from curation.errors import UserError
from curation.importers import limits
from curation.importers.cells import as_text
from curation.importers.reading import Progress
from curation.importers.tables import Lines, Table, check_cells, skipped
from curation.importers.text import TextFile

_Records = Callable[[Progress], Iterator[tuple[int, object]]]

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\[\]{"]|\d+\s*[,\]]))')
_JSON_LINES = re.compile(r"\s*\{[^\r\n]*[\r\n]\s*\{")
# Python and pandas write a bare NaN for a missing number, which is not JSON.
_STRING_OR_NAN = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|\bNaN\b')


def is_json(file: TextFile) -> bool:
    return bool(_JSON.match(file.head)) or file.path.suffix.lower() == ".json"


def is_json_lines(file: TextFile) -> bool:
    if {".jsonl", ".ndjson"} & set(map(str.lower, file.path.suffixes)):
        return not file.head.lstrip().startswith("[")
    start = _JSON_LINES.match(file.head)
    return bool(start and not start[0][:-1].rstrip().endswith(("[", ":", ",")))


def json_document(file: TextFile) -> object:
    text = file.read(limits.MAX_JSON_CHARACTERS)
    # Three characters, `{},`, take thirty times as much once read.
    if sum(map(text.count, ",[{")) > limits.MAX_JSON_VALUES:
        raise limits.over_limit(file.path, "its content", limits.MAX_JSON_VALUES, "values")
    try:
        return _loads(text)
    except orjson.JSONDecodeError as error:
        raise UserError(f"{file.path.name} is not valid JSON: {error}.") from error


def json_lines_table(file: TextFile) -> Table:
    return _table(file.path, partial(_json_lines, file))


def document_table(path: Path, document: object) -> Table:
    """From a list of objects, which may be wrapped in one, or from objects keyed by their id."""
    if isinstance(document, dict):
        values = list(document.values())
        lists = [value for value in values if _is_record_list(value)]
        if len(lists) == 1:
            document = lists[0]
        elif values and all(isinstance(value, dict) for value in values):
            document = [{"id": key} | record for key, record in document.items()]
        else:
            document = [document]
    if not isinstance(document, list) or not _is_record_list(document):
        raise UserError(f"{path.name} holds no list of objects, of ids, or of speakers' videos.")
    records = document
    return _table(path, lambda progress: enumerate(progress.over(records), 1))


def _is_record_list(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _loads(text: str) -> object:
    if "NaN" in text:
        text = _STRING_OR_NAN.sub(lambda found: found[1] or "null", text)
    return orjson.loads(text)


def _json_lines(file: TextFile, progress: Progress) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(file.lines(progress), 1):
        if line.strip():
            try:
                yield number, _loads(line)
            except orjson.JSONDecodeError:
                yield number, line


def _table(path: Path, records: _Records) -> Table:
    # Objects leave out what they lack, so a column may first appear in the last of them.
    keys: dict[str, object] = {}
    for _, record in records(Progress()):
        if isinstance(record, dict) and len(keys) <= limits.MAX_COLUMNS:
            keys |= record
    return Table(path, list(keys), partial(_rows, path, records, list(keys)))


def _rows(path: Path, records: _Records, keys: list[str], progress: Progress) -> Lines:
    for number, record in records(progress):
        if not isinstance(record, dict):
            yield skipped(number, as_text(record), "this is not a JSON object")
            continue
        cells = [as_text(record.get(key)) for key in keys]
        check_cells(path, number, cells)
        yield number, cells
