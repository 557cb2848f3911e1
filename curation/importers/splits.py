"""Lists of speaker ids. Only the file's name can say which split and side they are."""

import re
from collections.abc import Iterator
from pathlib import Path

from curation.entries import Entry, Side
from curation.errors import UserError
from curation.importers.cells import BLANKS, MISSING, as_text, clean, id_fault
from curation.importers.fields import KNOWN_HEADERS, header_key
from curation.importers.files import InputFile
from curation.importers.lists import Listed
from curation.importers.reading import Options, Progress, Reading
from curation.importers.tables import skipped
from curation.importers.voxceleb import corpus_of, source_of
from curation.values.names import words

DEFAULT_SPLIT = "default"

_SIDES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "development", "val", "valid", "validation"), "dev"),
    **dict.fromkeys(("test", "testing", "eval", "evaluation"), "test"),
}
_FILLERS = frozenset({"set", "list", "split", "ids", "id", "speakers", "speaker", "spk"})
_ENDINGS = re.compile(r"(?: ?\(\d+\))?(?:\.\w{1,6})?(?:\.gz)?$", re.I)
_ONE_ID = re.compile(r"[^\s,;|]+")


def side_named(word: str) -> str:
    """`train`, `dev` or `test`; empty for any other word."""
    return _SIDES.get("".join(words(word)), "")


def split_of(path: Path) -> tuple[str, str]:
    """`gender-test_set.txt` is the side `test` of the split `gender`. The side may be empty."""
    parts = [word for word in words(_ENDINGS.sub("", path.name)) if word not in _FILLERS]
    for position in reversed(range(len(parts))):
        if side := side_named(parts[position]):
            return "-".join(parts[:position] + parts[position + 1 :]) or DEFAULT_SPLIT, side
    return "", ""


def json_list(file: InputFile, options: Options) -> Reading | None:
    items = file.document
    if not isinstance(items, list) or any(isinstance(item, dict | list) for item in items):
        return None
    if not items:
        raise UserError(f"{file.path.name} is empty.")
    texts = [clean(as_text(item)) for item in items]
    progress = Progress()
    if sum(" " in text for text in texts) * 2 > len(texts):
        problem = skipped(1, texts[0], "a list of names holds no claims")
        return Reading("list of names", progress.over([problem]), progress, names_speakers=False)
    read = _Sides(file.path, texts)
    entries = (each for row in enumerate(progress.over(texts), 1) if row[1] for each in read(*row))
    return read.reading(entries, progress)


def plain_list(file: InputFile, options: Options) -> Reading | None:
    listed = Listed(file)
    lines = listed.head
    if sum(bool(_ONE_ID.fullmatch(line)) for line in lines) * 2 <= len(lines):
        return None
    # One column under a header is a table, unless the file is named as a split.
    if not split_of(file.path)[1] and (options.mapping or not corpus_of(lines[:1])):
        return None
    read = _Sides(file.path, lines)
    return read.reading(listed.entries(read), listed.progress)


class _Sides:
    """Reads one line at a time. Above the first id there may be a title and a header."""

    def __init__(self, path: Path, head: list[str]) -> None:
        self.split, self.side = split_of(path)
        if not self.side:
            raise UserError(
                f"{path.name} is a list of ids, and its name does not say which side of a split"
                " they are on. Name it like train.txt or age-test.txt."
            )
        self.corpus = corpus_of([text for text in head if not _is_header(text)])
        self.begun = False

    def reading(self, entries: Iterator[Entry], progress: Progress) -> Reading:
        return Reading("split file", entries, progress, source_of(self.corpus), self.corpus)

    def __call__(self, number: int, text: str) -> Iterator[Entry]:
        if text in (MISSING if self.corpus else BLANKS) or (not self.begun and _is_header(text)):
            return
        title = not self.begun and self.corpus and not corpus_of([text])
        if fault := id_fault(text):
            yield skipped(number, text, fault)
        elif title or not _is_one_id(text):
            yield skipped(number, text, "this is not one speaker id")
        else:
            self.begun = True
            yield Side(self.split, text, self.side)


def _is_one_id(text: str) -> bool:
    return bool(_ONE_ID.fullmatch(text)) and not text.startswith(("#", "`"))


def _is_header(text: str) -> bool:
    return header_key(text) in KNOWN_HEADERS
