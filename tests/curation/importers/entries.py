"""Entries, reduced to what a test compares."""

import io

from openpyxl import Workbook

from curation.entries import Problem


def only(kind, entries):
    return [entry for entry in entries if isinstance(entry, kind)]


def values(entry):
    return {statement.field.value: statement.value for statement in entry.statements}


def skipped_rows(entries):
    return [problem.row for problem in only(Problem, entries) if problem.skipped]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
