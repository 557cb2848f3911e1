"""Nationalities as ISO 3166-1 codes. A spelling matches exactly or not at all."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from urllib.parse import unquote

from curation.entries import Field, Statement
from curation.values.names import words

_URI = re.compile(r"https?://(?:dbpedia\.org/(?:resource|page)|en\.wikipedia\.org/wiki)/")
_SEPARATORS = re.compile(r"[|;]")
_WEAK_SEPARATORS = re.compile(r"[,/]")
# What catalogues append to keep titles apart: `Jordan-215`, `Georgia (country)`, `Irish people`.
_SUFFIX = re.compile(r"(?:-\d+|[ _-]\(?(?:country|people|nationality law)\)?)$")
_FILLERS = frozenset({"the", "of", "and"})
# The libraries lack the United Kingdom's nations, and give these demonyms to territories too.
_SETTLED = {
    "GB": ("England", "English", "Scotland", "Scottish", "Northern Ireland", "Northern Irish"),
    "CN": ("Chinese",),
    "FR": ("French",),
    "IN": ("Indian",),
    "NO": ("Norwegian",),
    "US": ("American",),
}


def country_statements(raw: str) -> list[Statement]:
    """One statement for each country in `raw`, and an unreadable one for each other part."""
    return list(_statements(raw))


@lru_cache(maxsize=4096)
def _statements(raw: str) -> tuple[Statement, ...]:
    found: dict[str, Statement] = {}
    for part in filter(None, map(str.strip, _SEPARATORS.split(raw))):
        for text, code in _countries(part):
            found.setdefault(code or text, Statement(Field.NATIONALITY, text, code))
    return tuple(found.values())


def _countries(text: str) -> list[tuple[str, str]]:
    if code := _code(text):
        return [(text, code)]
    pieces = [piece.strip() for piece in _WEAK_SEPARATORS.split(_URI.sub("", text))]
    listed = [(piece, _code(piece)) for piece in pieces if piece]
    # Commas also stand inside names: the first piece of `Congo, Dem. Rep.` is another country.
    return listed if listed and all(code for _, code in listed) else [(text, "")]


def _code(text: str) -> str:
    return _codes().get(_key(_SUFFIX.sub("", unquote(_URI.sub("", text)))), "")


def _key(name: str) -> str:
    """The same for `Korea, Republic of` and `The Republic of Korea`."""
    found = words(name.replace(".", ""))
    return " ".join(sorted([word for word in found if word not in _FILLERS] or found))


@cache
def _codes() -> dict[str, str]:
    meanings = defaultdict(set)
    for spelling, code in _spellings():
        meanings[_key(spelling)].add(code)
    codes = {key: found.pop() for key, found in meanings.items() if key and len(found) == 1}
    return codes | {_key(name): code for code, names in _SETTLED.items() for name in names}


def _spellings() -> Iterator[tuple[str, str]]:
    # Imported here because most commands read no nationality.
    import pycountry
    from countryinfo import CountryInfo

    current = set()
    for country in pycountry.countries:
        current.add(country.alpha_2)
        for attribute in ("alpha_2", "alpha_3", "name", "official_name", "common_name"):
            yield getattr(country, attribute, ""), country.alpha_2
    for info in CountryInfo.all().values():
        code = info["ISO"]["alpha2"]
        if code in current:
            demonyms = (info.get("demonym") or "").split(",")
            for spelling in (info["name"], *(info.get("altSpellings") or ()), *demonyms):
                yield spelling, code
