"""Other ways to write a name, for services that match names exactly."""

import re
import unicodedata

_LOST_APOSTROPHE = re.compile(r"\b([ODLMNd]|Dell|Dall)(?=[A-Z][^\W\dA-Z])")
_JOINED_INITIAL = re.compile(r"\b([A-Z]\.)(?=\w)")
_SPACED_INITIAL = re.compile(r"\b([A-Z]\.) (?=[A-Z]\.)")
_SUFFIX = re.compile(r",? ([JS]r)\.?$")
_GIVEN_NAME = r"([A-Z][a-z]+)-([A-Za-z][a-z]+)"
_GIVEN_FIRST = re.compile(_GIVEN_NAME + r" ([A-Z][a-z]{0,4})")
_GIVEN_LAST = re.compile(r"([A-Z][a-z]{0,4}) " + _GIVEN_NAME)


def spellings(name: str) -> list[str]:
    """The name and its variants, all of which `likeness` takes for that name."""
    found = {name, " ".join(unicodedata.normalize("NFC", name).split())}
    for vary in (_apostrophes, _initials, _suffixes, _orders, _hyphens):
        found |= {variant for known in found for variant in vary(known)}
    return sorted(found)


def _apostrophes(name: str) -> list[str]:
    straight = _LOST_APOSTROPHE.sub(r"\1'", name.replace("’", "'"))
    return [straight, straight.replace("'", "’")]


def _initials(name: str) -> list[str]:
    return [_JOINED_INITIAL.sub(r"\1 ", name), _SPACED_INITIAL.sub(r"\1", name)]


def _suffixes(name: str) -> list[str]:
    return [_SUFFIX.sub(form, name) for form in (r" \1.", r", \1.", r" \1")]


def _orders(name: str) -> list[str]:
    """A hyphenated given name goes before or after a short family name, as in Korean."""
    if found := _GIVEN_FIRST.fullmatch(name):
        first, second, family = found.groups()
    elif found := _GIVEN_LAST.fullmatch(name):
        family, first, second = found.groups()
    else:
        return []
    given = f"{first}-{second.lower()}"
    return [f"{family} {given}", f"{given} {family}"]


def _hyphens(name: str) -> list[str]:
    return [name.replace("-", " ")] if " " in name else []
