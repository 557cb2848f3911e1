"""Tells from the words around a mention what it is the date of."""

import re

from curation.dating import cues
from curation.dating.basis import Basis
from curation.dating.numerals import YEAR, Mention
from curation.dating.words import fold

_BEFORE, _AFTER = 72, 40
_OPENING = 300
_SHORT_LINE = 40
_FIRST_SOUND_FILM = 1927

_WORD = re.compile(r"[^\W\d_]+|[©℗]")
# A full stop after a short word is more likely an abbreviation's.
_LAST_BREAK = re.compile(r".*(?:[\n|!?;]|\.(?<=\w{4}\.) )", re.DOTALL)
_NEXT_WORDS = re.compile(r"(?: +[^\W\d_]+(?:['’-][^\W\d_]+)?){1,4}")
_SIGN = re.compile(r"(?:\([cCpP]\)|[©℗$€£*†])[^\w\n]{0,3}\Z")
_SPAN_TO = re.compile(rf" ?[-–—] ?(?:\w{{1,9}}[ .,/]{{1,2}}){{0,2}}({YEAR})(?!\d)")
_CLOSES = re.compile(r"(?: ?(?:r|г|года))?[ \t]*(?:[.)\]|\r\n]|[-–—:] |\Z)")
_QUOTES = frozenset("\"'“”„‘’«»")


def in_context(text: str, mention: Mention) -> Mention:
    """The mention with its final basis, widened to the words that give it."""
    start, end, date, basis = mention
    floor = max(0, start - _BEFORE)
    if clause := _LAST_BREAK.match(text, floor, start):
        floor = clause.end()
    written = _WORD.findall(text, floor, start)
    before = list(map(fold, written))
    following = _NEXT_WORDS.match(text, end, end + _AFTER)
    after = list(map(fold, _WORD.findall(following[0]))) if following else []

    def widened(index: int, to: Basis) -> Mention:
        first = start
        for word in reversed(written[index:]):
            first = text.rfind(word, floor, first)
        return Mention(first, end, date, to)

    if _is_other_number(text, mention, before, after):
        return Mention(start, end, date, Basis.UNRELATED)
    cue = _cue(before, set_off=basis != Basis.BARE_YEAR or text.endswith(", ", 0, start))
    if cue and (cue[1] == Basis.UNRELATED or date.year >= _FIRST_SOUND_FILM):
        return widened(*cue)
    late = next((word for word in after if word not in cues.FILLERS), "")
    if late in cues.LATE_CUES and cues.WORKS.isdisjoint(before):
        return Mention(start, end, date, cues.LATE_CUES[late])
    if date.year < _FIRST_SOUND_FILM:
        return Mention(start, end, date, Basis.BARE_YEAR)
    if basis != Basis.BARE_YEAR or not cues.LOOKING_BACK.isdisjoint(before[-5:] + after):
        return mention
    if before and (before[-1] in cues.EVENTS or before[-1].startswith("tedx")):
        return widened(len(before) - 1, Basis.EVENT)
    # After another word, the year may end a work's name: "Space 1999 convention".
    opens = not text[floor:start].rstrip()[-1:].isalpha() or before[-1] in cues.FILLERS
    if opens and following and not cues.EVENTS.isdisjoint(after):
        for word in _WORD.finditer(text, end, following.end()):
            if fold(word[0]) in cues.FILLERS:
                break
            if fold(word[0]) in cues.EVENTS:
                return Mention(start, word.end(), date, Basis.EVENT)
    return mention


def is_span(text: str, first: Mention, second: Mention) -> bool:
    """Whether two mentions are the ends of a life or a career. A season is not a span."""
    found = _SPAN_TO.match(text, first.end)
    return bool(found and found.end() == second.end and second.date.year > first.date.year + 1)


def is_dateline(text: str, mention: Mention) -> bool:
    """Whether a date heads a description or closes a caption, as a video's own date does."""
    start, end, _, basis = mention
    line = text[max(0, start - _SHORT_LINE - 1) : start].rpartition("\n")[2]
    words = line.split()
    if basis == Basis.MONTH and words and fold(words[-1]) in cues.PREPOSITIONS:
        return False
    if not _CLOSES.match(text, end):
        return start == 0
    return start < _OPENING or not words or fold(words[-1]) == "date:"


def _is_other_number(text: str, mention: Mention, before: list[str], after: list[str]) -> bool:
    start, end, date, basis = mention
    if _SIGN.search(text, max(0, start - 6), start):
        return True
    previous = before[-1] if before and not _has_digit(text[max(0, start - 4) : start]) else ""
    if basis != Basis.BARE_YEAR:
        # "Episode 28.01.2013" is a date, "version 10.12.13" is not.
        return previous in cues.VERSIONED and str(date.year) not in text[start:end]
    return (
        previous in cues.NUMBERED
        or previous in cues.TOURS
        or (bool(after) and (after[0] in cues.UNITS or after[0] in cues.TOURS))
        or (text[start - 1 : start] in _QUOTES and text[end : end + 1] in _QUOTES)
    )


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _cue(before: list[str], *, set_off: bool) -> tuple[int, Basis] | None:
    """The nearest cue that speaks of the date, and its index.

    `set_off` says that the date cannot be the end of a name.
    """
    for index in reversed(range(len(before))):
        word = before[index]
        if word not in cues.CUES and word not in cues.TALKS:
            continue
        between = before[index + 1 :]
        direct = cues.FILLERS.issuperset(between)
        if word in cues.TALKS:
            if direct and between and between[0] in cues.FROM:
                return index, Basis.CUED
            continue
        # "Recorded in Oslo, 1998", but neither "Born to Run, 1998" nor "filmed on Space 1999".
        placed = not direct and between[0] in cues.FILLERS
        if not (direct or (placed and (set_off or between[-1] in cues.FILLERS))):
            continue
        basis = cues.CUES[word]
        if basis == Basis.UNRELATED or cues.WORKS.isdisjoint(before[:index]):
            return index, basis
        return index, Basis.UNRELATED
    return None
