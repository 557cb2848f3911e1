"""Lists of speaker ids. Only the file's name can say which split and side they are."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from curation.entries import Entry, Side
from curation.errors import UserError
from curation.importers.cells import as_text, clean, id_fault
from curation.importers.fields import KNOWN_HEADERS, header_key
from curation.importers.files import InputFile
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
    return _reading(file.path, texts, progress.over(texts), progress)


def plain_list(file: InputFile, options: Options) -> Reading | None:
    lines = file.first_lines
    if not file.text or sum(bool(_ONE_ID.fullmatch(line)) for line in lines) * 2 <= len(lines):
        return None
    # One column under a header is a table, unless the file is named as a split.
    if not split_of(file.path)[1] and (options.mapping or not corpus_of(lines[:1])):
        return None
    progress = Progress()
    texts = (clean(line).strip('"') for line in file.text.lines(progress))
    return _reading(file.path, [line.strip('"') for line in lines], texts, progress)


def _reading(path: Path, head: list[str], texts: Iterable[str], progress: Progress) -> Reading:
    split, side = split_of(path)
    if not side:
        raise UserError(
            f"{path.name} is a list of ids, and its name does not say which side of a split they"
            " are on. Name it like train.txt or age-test.txt."
        )
    corpus = corpus_of([text for text in head if not _is_header(text)])
    return Reading("split file", _sides(split, side, texts), progress, source_of(corpus), corpus)


def _sides(split: str, side: str, texts: Iterable[str]) -> Iterator[Entry]:
    for number, text in enumerate(texts, 1):
        if not text or (number == 1 and _is_header(text)):
            continue
        if fault := id_fault(text) or ("" if _is_one_id(text) else "this is not one speaker id"):
            yield skipped(number, text, fault)
        else:
            yield Side(split, text, side)


def _is_one_id(text: str) -> bool:
    return bool(_ONE_ID.fullmatch(text)) and not text.startswith(("#", "`"))


def _is_header(text: str) -> bool:
    return header_key(text) in KNOWN_HEADERS
