"""Builds a video's claims."""

from curation.dating import text_statements
from curation.entries import Field, Statement
from curation.values.partial_date import from_iso


def claim(field, value, basis=""):
    return Statement(field, value, value, from_iso(value).precision, basis)


def claims(title="", description="", upload="", stated=()):
    return [
        *([claim(Field.UPLOAD_DATE, upload)] if upload else []),
        *(claim(Field.RECORDING_DATE, value) for value in stated),
        *text_statements(title, description),
    ]
