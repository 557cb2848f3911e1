"""Writing text files that spreadsheets may open."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"\s*(?:[=+@]|-(?!\d+$))|[\t\n]")
_RETURN = re.compile(r"\r\n?")


def as_text(cell: str | None) -> str | None:
    """Keeps a spreadsheet from running a cell."""
    if not cell:
        return cell
    # Versions of Python differ on whether a bare carriage return is quoted.
    cell = _RETURN.sub("\n", cell)
    return f"'{cell}" if _FORMULA.match(cell) else cell


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue().encode()


def lines(texts: Iterable[str]) -> bytes:
    return "".join([f"{text}\n" for text in texts]).encode()
