"""People's names as corpora and tables write them."""

import re
from enum import StrEnum
from urllib.parse import unquote

from anyascii import anyascii

_QUALIFIER = re.compile(r"\s*\(([^()]*)\)\s*$")
_APOSTROPHES = str.maketrans("", "", "'`")
_WORD = re.compile(r"[a-z0-9]+")


class Likeness(StrEnum):
    SAME = "same"
    REORDERED = "reordered"


def display_name(text: str) -> str:
    """Without URL escapes and underscores."""
    return " ".join(unquote(text).replace("_", " ").replace("\0", "").split())


def split_qualifier(name: str) -> tuple[str, str]:
    """`Ann Lee (singer)` is the name `Ann Lee` and the qualifier `singer`."""
    found = _QUALIFIER.search(name) if name.endswith(")") else None
    return (name[: found.start()], found[1]) if found and found.start() else (name, "")


def words(text: str) -> list[str]:
    """Lower-case words without accents or punctuation."""
    return _WORD.findall(anyascii(text).lower().translate(_APOSTROPHES))


def name_key(name: str) -> str:
    """The name's letters, sorted: one index entry for every spacing and word order.

    Anagrams share it, so `likeness` has the last word.
    """
    return "".join(sorted("".join(words(split_qualifier(name)[0]))))


def likeness(first: str, second: str) -> Likeness | None:
    ours, theirs = (words(split_qualifier(name)[0]) for name in (first, second))
    target = "".join(theirs)
    if not target:
        return None
    if "".join(ours) == target:
        return Likeness.SAME
    # Family name first or last is a rotation, wherever either side puts its spaces.
    rotations = ("".join(ours[cut:] + ours[:cut]) for cut in range(1, len(ours)))
    if len(theirs) > 1 and (target in rotations or sorted(ours) == sorted(theirs)):
        return Likeness.REORDERED
    return None
