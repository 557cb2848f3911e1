"""Words that a candidate's description shares with the speaker's titles.

Titles are compared as marks, short hashes of word stems. A service's titles must be dropped after
30 days; their marks can stay, so links do not change when the text goes.
"""

from collections.abc import Sequence
from zlib import crc32

from curation.values.names import words

_STEM = 6
_COMMON = frozenset(
    {"about", "best", "born", "former", "from", "known", "with", "their", "that", "this", "world"}
)


def _mark(word: str) -> str:
    return f"{crc32(word[:_STEM].encode()):08x}"


def _telling(text: str) -> list[str]:
    return [w for w in words(text) if len(w) > 3 and w.isalpha() and w not in _COMMON]


def to_marks(titles: str) -> str:
    """What stands in for a title once it is dropped."""
    return " ".join(sorted({_mark(word) for word in set(_telling(titles))}))


def shared_topics(description: str, marks: set[str], names: Sequence[str]) -> list[str]:
    own = {word for name in names for word in words(name)}
    found = {_mark(word): word for word in sorted(_telling(description)) if word not in own}
    return [word for mark, word in found.items() if mark in marks]
