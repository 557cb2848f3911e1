"""Other teams' ages, to compare with ours. Their claims have no value, so no policy sees them."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from curation.entries import Appearance, Entry, Field, Person, Side, SourceSpec, Statement
from curation.importers.cells import OLDEST_AGE, clean, id_fault, number
from curation.importers.files import InputFile
from curation.importers.reading import Options, Progress, Reading
from curation.importers.rows import RowReader
from curation.importers.splits import DEFAULT_SPLIT, split_of
from curation.importers.tables import Lines, Table, skipped
from curation.importers.text import TextFile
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
_LINE = re.compile(r"(?:\S*/)?([^\s/]+)/([^\s/]+)/[^\s/,;]+[\s,;]+(\S+)")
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
    found = [each for line in file.first_lines if (each := _LINE.fullmatch(line)) and span(each[3])]
    if not file.text or len(found) * 2 <= len(file.first_lines):
        return None
    corpus = corpus_of([each[1] for each in found])
    name = file.path.name.lower()
    # Hardly a clip of VoxCeleb's lasts a whole number of seconds, whatever its list is called.
    likely = all(each[3].isdigit() for each in found) if corpus else _SAYS_AGE.search(name)
    if "utt2age" not in name and (not likely or _SAYS_LENGTH.search(name)):
        return None
    progress = Progress()
    entries = _appearances(file.text.lines(progress))
    return Reading(
        f"ages {COMPARISON}", entries, progress, AGE_VOXCELEB if corpus else None, corpus
    )


def _appearances(lines: Iterable[str]) -> Iterator[Entry]:
    seen = set()
    for row, line in enumerate(map(clean, lines), 1):
        found = _LINE.fullmatch(line)
        if found and span(found[3]) and not (id_fault(found[1]) or id_fault(found[2])):
            if found.groups() not in seen:
                seen.add(found.groups())
                yield Appearance(found[1], found[2], _statement(found[3]))
        elif line:
            yield skipped(row, line, "not speaker/video/clip followed by an age")


def common_voice(file: InputFile, options: Options) -> Reading | None:
    """Its speakers and their genders are the corpus. A band is no age, so it is only compared."""
    table = file.table
    if options.mapping or not table.has("clientid path age gender"):
        return None
    if file.text and "\t" in file.first_lines[0]:
        table = Table(file.path, table.names, partial(_unquoted, file.text))
    headers = {"speaker_id": "clientid", "age": "age", "gender": "gender"}
    rows = RowReader(table, {field: table.keys.index(key) for field, key in headers.items()}, "")
    entries = rows.entries(partial(_contributor, split_of(file.path)[1], set()))
    kind = f"Common Voice speakers, with ages {COMPARISON}"
    return Reading(kind, entries, rows.progress, COMMON_VOICE, columns=rows.columns())


def _unquoted(text: TextFile, progress: Progress) -> Lines:
    """A quotation mark is part of its sentence, and often unpaired."""
    for row, line in enumerate(islice(text.lines(progress), 1, None), 2):
        yield row, line.rstrip("\r\n").split("\t")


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
