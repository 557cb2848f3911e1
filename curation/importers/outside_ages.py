"""Other teams' ages, to compare with ours. Their claims have no value, so no policy sees them."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import dropwhile, islice, takewhile

from curation.entries import Appearance, Entry, Field, Person, Side, SourceSpec, Statement
from curation.importers.cells import OLDEST_AGE, number
from curation.importers.files import InputFile
from curation.importers.lists import Listed
from curation.importers.reading import Options, Progress, Reading
from curation.importers.rows import RowReader
from curation.importers.splits import DEFAULT_SPLIT, split_of
from curation.importers.tables import Lines, Table, known_headers, skipped
from curation.importers.text import TextFile
from curation.importers.utterances import clip_of
from curation.importers.voxceleb import corpus_of
from curation.values.genders import gender_statement

COMPARISON = "for comparison only"
"""The precision and the basis of these claims."""

AGE_VOXCELEB = SourceSpec("agevoxceleb")
COMMON_VOICE = SourceSpec("common-voice", licence="CC0 1.0")

_DECADES = {
    "twenties": 20,
    "thirties": 30,
    "fourties": 40,
    "forties": 40,
    "fifties": 50,
    "sixties": 60,
    "seventies": 70,
    "eighties": 80,
}
_BANDS = {
    "teens": (0, 19),
    **{name: (first, first + 9) for name, first in _DECADES.items()},
    "nineties": (90, OLDEST_AGE),
}
_LINE = re.compile(r"([^\s,;]++)[\s,;]+(\S+)")
_WHOLE = re.compile(r"\d+(?:[.,]0)?")
_AGE_HEADER = re.compile(r"[\s,;_]age$")
_SAYS_AGE = re.compile(r"(?<![a-z])age(?:s?(?![a-z])|vox)")
_SAYS_LENGTH = re.compile(r"dur|len|sec|frames")


def span(raw: str) -> tuple[float, float] | None:
    """The least and the greatest age that a label allows."""
    years = number(raw)
    if years is None:
        return _BANDS.get(raw.lower())
    return (years, years) if years <= OLDEST_AGE else None


def _statement(raw: str) -> Statement:
    return Statement(Field.AGE, raw, "", COMPARISON, COMPARISON)


def clip_ages(file: InputFile, options: Options) -> Reading | None:
    """`speaker/video/clip 34`, which a list of lengths in seconds looks like too."""
    listed = Listed(file)
    found = [each for line in listed.head if (each := _aged(line))]
    if len(found) * 2 <= len(listed.head):
        return None
    corpus = corpus_of([speaker for speaker, _, _ in found])
    name = file.path.name.lower()
    above = " ".join(takewhile(lambda line: not _aged(line), listed.head)).lower()
    # Hardly a clip of VoxCeleb's lasts a whole number of seconds, whatever its list is called.
    whole = all(_WHOLE.fullmatch(age) for _, _, age in found)
    likely = (whole if corpus else _SAYS_AGE.search(name)) and not _SAYS_LENGTH.search(name + above)
    if not (likely or "utt2age" in name or _AGE_HEADER.search(above)):
        return None
    entries = listed.entries(partial(_appearance, set()))
    source = AGE_VOXCELEB if corpus else None
    return Reading(f"ages {COMPARISON}", entries, listed.progress, source, corpus)


def _aged(line: str) -> tuple[str, str, str] | None:
    """The speaker, the video and the age."""
    found = _LINE.fullmatch(line)
    clip = found and span(found[2]) and clip_of(found[1])
    return (clip[0], clip[1], found[2]) if found and clip else None


def _appearance(seen: set[tuple[str, ...]], row: int, line: str) -> Iterator[Entry]:
    if not (found := _aged(line)):
        yield skipped(row, line, "not speaker/video/clip followed by an age")
    elif found not in seen:
        seen.add(found)
        yield Appearance(found[0], found[1], _statement(found[2]))


def common_voice(file: InputFile, options: Options) -> Reading | None:
    """Its speakers and their genders are the corpus. A band is no age, so it is only compared."""
    table = file.table
    if options.mapping or not table.has("clientid path age gender"):
        return None
    if file.text and "\t".join(table.header).strip() in file.first_lines:
        table = Table(file.path, table.names, partial(_unquoted, file.text))
    headers = {"speaker_id": "clientid", "age": "age", "gender": "gender"}
    rows = RowReader(table, {field: table.keys.index(key) for field, key in headers.items()}, "")
    entries = rows.entries(partial(_contributor, split_of(file.path)[1], set()))
    kind = f"Common Voice speakers, with ages {COMPARISON}"
    return Reading(kind, entries, rows.progress, COMMON_VOICE, columns=rows.columns())


def _unquoted(text: TextFile, progress: Progress) -> Lines:
    """A quotation mark is part of its sentence, and often unpaired."""
    rows = enumerate((line.rstrip("\r\n").split("\t") for line in text.lines(progress)), 1)
    for row, cells in islice(dropwhile(lambda row: known_headers(row[1]) < 3, rows), 1, None):
        is_note = len(cells) == 1 and cells[0].strip()
        yield skipped(row, cells[0], "this line has no tabs") if is_note else (row, cells)


def _contributor(side: str, seen: set[tuple[str, ...]], row: RowReader) -> Iterator[Entry]:
    speaker = row.id("speaker_id")
    age, gender = row.cells.get("age", ""), row.cells.get("gender", "")
    if (speaker, age, gender) in seen:
        return
    seen.add((speaker, age, gender))
    statements = []
    if gender and gender != "do_not_wish_to_say":
        term = gender.removesuffix("_masculine").removesuffix("_feminine")
        statements.append(gender_statement(term)._replace(raw=gender))
        if not statements[0].value:
            row.note("gender", "not a known gender term")
    if span(age):
        statements.append(_statement(age))
    elif age:
        row.note("age", "neither an age nor a band such as twenties")
    yield Person(speaker, statements=statements, speaker=speaker)
    if side:
        yield Side(DEFAULT_SPLIT, speaker, side)
