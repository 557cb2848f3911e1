"""Words as they are looked up, and the names of months."""

import unicodedata
from functools import cache, lru_cache

# Earlier languages win a shared spelling. The second group's abbreviations are left out
# because they are common words elsewhere ("pro", "led", "lip").
_ABBREVIATING = ("en", "de", "fr", "es", "it", "nl", "pt", "sv", "da", "nb", "is", "ru", "id")
_SPELLING_OUT = ("fi", "pl", "cs", "tr", "uk", "ro", "ca", "el")


@lru_cache(maxsize=65_536)
def fold(word: str) -> str:
    """Without case or accents, which uploaders often leave out."""
    letters = unicodedata.normalize("NFKD", word.casefold().replace("ı", "i"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split()))


@cache
def months() -> dict[str, int]:
    """Every folded name and abbreviation, with its number."""
    return (
        _month_names("abbreviated", _ABBREVIATING)
        | _month_names("wide", _ABBREVIATING + _SPELLING_OUT)
        | {"maerz": 3, "janner": 1}
    )


@cache
def plain_months() -> frozenset[str]:
    """Those that mean a month even without a day: "set 2013" and "out 2013" do not."""
    return frozenset(
        _month_names("abbreviated", ("en", "de", "fr"))
        | _month_names("wide", _ABBREVIATING + _SPELLING_OUT)
    )


def _month_names(width: str, languages: tuple[str, ...]) -> dict[str, int]:
    from babel import Locale  # Slow to import, and most commands read no text.

    return {
        fold(name.rstrip(".").split()[-1]): number
        for language in reversed(languages)
        for context in ("format", "stand-alone")
        for number, name in Locale(language).months[context][width].items()
    }
