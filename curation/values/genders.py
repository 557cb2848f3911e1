"""Gender terms, reduced to the three that releases use. The finer term stays in `raw`."""

from functools import lru_cache

from curation.entries import Field, Statement
from curation.values.names import words

_PREFIXES = ("", "cis", "cisgender", "trans", "transgender", "transsexual")
_BINARY = {"female": ("female", "woman", "girl"), "male": ("male", "man", "boy")}
_NON_BINARY = (
    "nonbinary",
    "nonbinarygender",
    "nb",
    "enby",
    "agender",
    "bigender",
    "demiboy",
    "demigirl",
    "genderfluid",
    "genderqueer",
    "neutrois",
    "pangender",
    "thirdgender",
)
_TERMS = {
    "f": "female",
    "m": "male",
    **{
        prefix + noun: gender
        for gender, nouns in _BINARY.items()
        for noun in nouns
        for prefix in _PREFIXES
    },
    **dict.fromkeys(_NON_BINARY, "non-binary"),
}


@lru_cache(maxsize=1024)
def gender_statement(raw: str) -> Statement:
    """Numeric codes are unreadable, since tables disagree on what 0, 1 and 2 mean."""
    return Statement(Field.GENDER, raw, _TERMS.get("".join(words(raw)), ""))
