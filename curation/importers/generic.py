"""Any table of people, speakers or videos."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from curation.entries import Appearance, Entry, Field, Person, Problem, Side, Video
from curation.importers.cells import clean
from curation.importers.fields import DATES, FIELDS, NAMES, VIDEO_FACTS
from curation.importers.files import InputFile
from curation.importers.mapping import map_columns
from curation.importers.people import dated, described_person, named_person
from curation.importers.presets import preset_of
from curation.importers.reading import Options, Reading, Unreadable
from curation.importers.rows import RowReader, SkipRowError
from curation.importers.splits import DEFAULT_SPLIT, side_named
from curation.importers.tables import Table, noted
from curation.importers.voxceleb import corpus_of

_OF_VIDEOS = VIDEO_FACTS | {"video_id"}
_OF_SPEAKERS = (FIELDS.keys() - _OF_VIDEOS) | {"description"}
# An age or a side means nothing without a speaker of the corpus.
_OF_PEOPLE = _OF_SPEAKERS - {"age", "split", "subset"}
_SAYS_NOTHING = {"name", "first_name", "last_name", "record_id"}
_FOOTERS = frozenset({"total", "totals", "sum", "grand total", "average", "mean"})


def any_table(file: InputFile, options: Options) -> Reading:
    table = file.table
    preset = preset_of(table)
    found = map_columns(table, preset, options.mapping)
    read: Callable[[RowReader], Iterable[Entry]] = partial(_speaker_row, preset.subset_prefix)
    if "speaker_id" in found and "video_id" in found:
        kind, used = "table of speakers and videos", FIELDS.keys() - {"record_id"}
    elif "speaker_id" in found:
        kind, used = "table of speakers", _OF_SPEAKERS - {"record_id"}
    elif "video_id" in found and VIDEO_FACTS & found.keys():
        kind, used, read = "table of videos", set(_OF_VIDEOS), _video_row
    elif NAMES & found.keys() and (_OF_PEOPLE - _SAYS_NOTHING) & found.keys():
        kind, used, read = "table of people", _OF_PEOPLE, _person_row
    else:
        raise Unreadable(
            f"{table.path.name} is not a table of speakers (a speaker id), of people (a name and a"
            " fact such as birth date or gender) or of videos (a video id and a title or date)."
            f" Its columns are: {', '.join(table.names[:30])}. Name them with --map FIELD=COLUMN.",
            RowReader(table, found, "").columns(),
        )
    fields = {field: index for field, index in found.items() if field in used}
    rows = RowReader(table, fields, options.dates)
    # Ask for the order of day and month at the preview already, where the first rows need it.
    for field in sorted(DATES & fields.keys()):
        for number, cells in table.head:
            rows.settle_order(field, number, clean(cells[fields[field]]))
    speakers = table.samples(fields["speaker_id"]) if "speaker_id" in fields else []
    return Reading(
        kind,
        chain(_left_out(table, kind, found, fields), rows.entries(read)),
        rows.progress,
        source=preset.source,
        corpus=preset.corpus or corpus_of(speakers),
        names_speakers="speaker_id" in fields,
        columns=rows.columns(),
        editable=True,
    )


def _left_out(
    table: Table, kind: str, found: dict[str, int], read: dict[str, int]
) -> Iterator[Problem]:
    """Columns whose meaning is known, so that the user will expect them to count."""
    for field, index in found.items():
        if field not in read and field != "record_id":
            missing = "video_id" if "speaker_id" in found else "speaker_id"
            reason = f"a {kind} does not read this column; --map {missing}=COLUMN would"
            yield noted(1, "", reason, table.names[index])


def _person_row(row: RowReader) -> list[Entry]:
    _refuse_footer(row, "name")
    return [named_person(row)]


def _video_row(row: RowReader) -> list[Entry]:
    _refuse_footer(row, "video_id")
    return [_video(row, row.id("video_id"), "")]


def _speaker_row(subset_prefix: str, row: RowReader) -> Iterator[Entry]:
    _refuse_footer(row, "speaker_id")
    speaker, video = row.id("speaker_id"), row.id("video_id", required=False)
    person = described_person(row)
    if "subset" in row.cells:
        subset = row.short("subset")
        person.subset = subset_prefix + (side_named(subset) or subset)
    if "video_id" not in row.fields:
        person.statements += row.age("age")
    elif not video and "age" in row.cells:
        row.note("age", "this table gives ages by video, and the row has no video")
    if not video or person != Person(""):
        person.key = person.speaker = speaker
        yield person
    if video:
        yield Appearance(speaker, video, *row.age("age"))
        if VIDEO_FACTS & row.cells.keys():
            yield _video(row, video, speaker)
    if side := row.short("split").lower():
        yield Side(DEFAULT_SPLIT, speaker, side_named(side) or side)


def _video(row: RowReader, video: str, speaker: str) -> Video:
    dates = row.date("upload_date", Field.UPLOAD_DATE)
    dates += dated(row, "recording_date", "recording_year", Field.RECORDING_DATE)
    return Video(
        video, speaker, row.cells.get("title", ""), row.cells.get("description", ""), dates
    )


def _refuse_footer(row: RowReader, field: str) -> None:
    if row.cells.get(field, "").lower() in _FOOTERS:
        raise SkipRowError(field, "this row sums up the others")
