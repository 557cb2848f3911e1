"""The column dictionary. A name means the same in every table that has it."""

from typing import NamedTuple

from curation.releases.frozen import Table

ID, TEXT, INTEGER, NUMBER, TIME = "id", "text", "integer", "number", "time"


class Column(NamedTuple):
    kind: str
    meaning: str

    @property
    def dtype(self) -> str:
        """As pandas names it."""
        return {INTEGER: "Int64", NUMBER: "float64"}.get(self.kind, "string")


TABLES = {
    "speakers": "One row for each speaker.",
    "ages": "One row for each appearance: a speaker in a video.",
    "evidence": "One row for each claim or decision behind a label, or behind its absence.",
    "splits": "One row for each speaker on a side of a named split.",
    "conflicts": "One row for each question that was still open.",
    "videos": "One row for each appearance whose video has a date or a title.",
}

COLUMNS = {
    "speaker_id": Column(ID, "The corpus's id for the speaker."),
    "video_id": Column(ID, "A YouTube id or a folder's name; empty for the speaker as a whole."),
    "name": Column(TEXT, "The speaker's name in the corpus."),
    "gender": Column(TEXT, "female, male or non-binary, as the sources report it."),
    "gender_tier": Column(TEXT, "How well the gender is founded."),
    "birth_year": Column(INTEGER, "The year of birth."),
    "birth_year_tier": Column(TEXT, "How well the birth year is founded."),
    "nationality": Column(TEXT, "ISO 3166-1 codes of all claimed countries, joined by |."),
    "nationality_tier": Column(TEXT, "How well the least certain of them is founded."),
    "subset": Column(TEXT, "The part of the corpus that the speaker belongs to."),
    "person_id": Column(ID, "The least speaker id that is, or may be, the same person."),
    "role": Column(TEXT, "yes where the id names a role or character, not one person."),
    "birth_date": Column(TEXT, "The date of birth, as exactly as the sources agree on it."),
    "age": Column(NUMBER, "The age in years when the video was recorded."),
    "age_min": Column(NUMBER, "The least age that the evidence allows."),
    "age_max": Column(NUMBER, "The greatest. An upload date alone gives only this."),
    "recording_year": Column(INTEGER, "The year in which the video was recorded."),
    "age_tier": Column(TEXT, "How well the age is founded."),
    "wrong_person": Column(TEXT, "yes where somebody else speaks, so that no label applies."),
    "label": Column(TEXT, "gender, birth_year, nationality, age, or what else was decided."),
    "value": Column(TEXT, "The label's value; empty where a conflict or decision leaves none."),
    "source": Column(TEXT, "Who says so, or the word decision."),
    "record": Column(TEXT, "The source's own id or name for the person."),
    "claim": Column(TEXT, "What the claim or decision is about."),
    "claimed": Column(TEXT, "What it says."),
    "linked_by": Column(TEXT, "id or name: how the record was tied to the speaker."),
    "date": Column(TEXT, "The day on which the claim was imported or the decision made."),
    "citation": Column(TEXT, "The reference that a decision gives."),
    "annotator": Column(TEXT, "Who made the decision."),
    "split": Column(TEXT, "The split's name. VoxLedger's own is called drawn."),
    "side": Column(TEXT, "train, test, or another side that the split has."),
    "kind": Column(TEXT, "The kind of conflict."),
    "uploaded": Column(TEXT, "When the video was published."),
    "title_year": Column(INTEGER, "A year in the title: the upload's, or else the latest."),
    "dated_by": Column(TEXT, "title_only where nothing but the title backs the recording year."),
    "file": Column(TEXT, "Where the utterance's audio lies."),
    "start": Column(TIME, "Where in the file it starts."),
    "end": Column(TIME, "Where it ends; empty for the end of the file."),
    "speaker": Column(ID, "Who speaks in it."),
    "title": Column(TEXT, "The video's title."),
    "description": Column(TEXT, "The video's description."),
}


def dictionary(tables: dict[str, Table]) -> Table:
    rows = [
        (name, column, COLUMNS[column].dtype, COLUMNS[column].meaning)
        for name, table in tables.items()
        for column in table.columns
    ]
    return Table(["table", "column", "dtype", "meaning"], rows)
