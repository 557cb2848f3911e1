"""Single cells: what counts as missing, as an id, as a number."""

import re
import unicodedata
from datetime import date
from functools import lru_cache
from urllib.parse import unquote

from curation.entries import Field, Statement
from curation.importers.limits import MAX_ID_CHARACTERS

OLDEST_AGE = 125
YOUTUBE_ID = re.compile(r"[\w-]{11}", re.ASCII)

BLANKS = frozenset(["", "N/A", "n/a", "#N/A", "<NA>"])
MISSING = BLANKS | {"nan", "NaN", "NAN", "NULL", "null", "NA", "NaT", "None"}
"""Unlike the blanks, these words can also be an id, a name or a country."""

_PADDING = "\0\ufeff\u200b"
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
# NUL and half a surrogate pair cannot be stored; other control characters cannot be shown.
_UNSTORABLE = re.compile("[\0-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|[A-ZÜ/0]+[!?])|Err:\d+")
_SCIENTIFIC = re.compile(r"\d[.,]\d+E\+\d\d")
_FORMULA = re.compile(r"[=+@]|-[\w-]*[^\w-]", re.ASCII)
_PLAIN_ID = re.compile(rf"[\w-]{{1,{MAX_ID_CHARACTERS}}}", re.ASCII)
_YOUTUBE_URL = re.compile(
    r"(?:https?://)?(?:\w+\.)?(?:youtu\.be/|youtube(?:-nocookie)?\.com/"
    r"(?:embed/|shorts/|live/|v/|watch\?(?:[^#]*&)?v=))([\w-]{11})(?![\w-])",
    re.ASCII,
)
_WEB_URL = re.compile(r"https?://\S+", re.I)
_NUMBER = re.compile(r"\d{1,20}(?:[.,]\d+)?(?:[eE][+-]?\d{1,2})?")


def clean(cell: str) -> str:
    """Trimmed and safe to store."""
    if not (cell.isascii() and cell.isprintable()):
        cell = _COLOUR_CODE.sub("", cell).strip().strip(_PADDING)
        cell = unicodedata.normalize("NFC", _UNSTORABLE.sub("\ufffd", cell))
    return cell.strip()


def filled(cell: str) -> str:
    """Clean, and empty for a missing value."""
    cell = clean(cell)
    return "" if cell in MISSING else cell


def as_text(value: object) -> str:
    """A spreadsheet's or JSON's typed value, as a CSV file would hold it. Nesting is dropped."""
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, list):
        return "|".join(as_text(item) for item in value if not isinstance(item, list))
    return "" if value is None or isinstance(value, dict) else str(value)


def unescaped(title: str) -> str:
    """Without the URL and RDF escapes of Wikipedia titles."""
    if "%" not in title and "\\" not in title:
        return title
    return clean(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), unquote(title)))


def id_fault(text: str) -> str:
    """Why `text` cannot be an id, or empty if it can. Ids become paths and cells of exports."""
    if _PLAIN_ID.fullmatch(text):
        return ""
    if not text:
        return "the id is missing"
    if _SPREADSHEET_ERROR.fullmatch(text) or _SCIENTIFIC.fullmatch(text):
        return "a spreadsheet has overwritten this id; enter it again in a column formatted as text"
    if len(text) > MAX_ID_CHARACTERS:
        return f"an id has at most {MAX_ID_CHARACTERS} characters"
    if not text.isprintable() or "\ufffd" in text:
        return "an id cannot hold control characters"
    if "/" in text or "\\" in text or not text.strip("."):
        return "an id cannot hold slashes or be only dots"
    if _FORMULA.match(text):
        return "a spreadsheet would run this id as a formula"
    return ""


def youtube_id(text: str) -> str:
    """From a YouTube URL; empty for anything else."""
    found = _YOUTUBE_URL.match(text)
    return found[1] if found else ""


def web_url(text: str) -> str:
    """Empty for anything but an http(s) URL."""
    return text if _WEB_URL.fullmatch(text) else ""


def number(text: str) -> float | None:
    """Never negative or infinite. A comma is a decimal comma."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text))
    return float(found[0].replace(",", ".")) if found else None


@lru_cache(maxsize=1024)
def age_statement(raw: str) -> Statement:
    years = number(raw)
    return Statement(Field.AGE, raw, "" if years is None or years > OLDEST_AGE else f"{years:g}")
