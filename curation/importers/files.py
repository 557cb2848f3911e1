"""One file, in each of the shapes that importers look for."""

from functools import cached_property
from pathlib import Path

from curation.errors import UserError
from curation.importers import json_tables, limits
from curation.importers.delimited import delimited_table
from curation.importers.tables import HEAD_ROWS, Table
from curation.importers.text import TextFile
from curation.importers.workbooks import is_workbook, workbook_table


class InputFile:
    """`text` is None for a workbook."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if path.stat().st_size > limits.MAX_FILE_BYTES:
                raise limits.over_limit(path, "its size", limits.MAX_FILE_BYTES, "bytes")
            self.text = None if is_workbook(path) else TextFile(path)
        except OSError as error:
            raise UserError(f"{path.name} cannot be read: {error.strerror}.") from error
        if self.text and not self.text.head.strip():
            raise UserError(f"{path.name} is empty.")

    @cached_property
    def document(self) -> object:
        """The file's one JSON value, or None."""
        text = self.text
        if text and json_tables.is_json(text) and not json_tables.is_json_lines(text):
            return json_tables.json_document(text)
        return None

    @cached_property
    def first_lines(self) -> list[str]:
        """Trimmed and not empty. JSON and workbooks have none."""
        if not self.text or json_tables.is_json(self.text):
            return []
        return [line for line in map(str.strip, self.text.head.splitlines()) if line][:HEAD_ROWS]

    @cached_property
    def table(self) -> Table:
        if not self.text:
            return workbook_table(self.path)
        if json_tables.is_json_lines(self.text):
            return json_tables.json_lines_table(self.text)
        if json_tables.is_json(self.text):
            return json_tables.document_table(self.path, self.document)
        return delimited_table(self.text)
