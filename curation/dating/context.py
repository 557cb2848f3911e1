"""Tells from its surroundings what a mention is the date of."""

import re

from curation.dating import cues
from curation.dating.basis import Basis
from curation.dating.clause import Clause
from curation.dating.numerals import Mention
from curation.dating.words import fold

_OPENING = 300
_FIRST_SOUND_FILM = 1927
_SHORTEST_LIFE = 15
_BARE = Basis.BARE_YEAR
_DATES = (Basis.FULL_DATE, Basis.MONTH)

_SIGN = re.compile(r"(?:\([cCpP]\) ?|[$€£†] ?|\((?:\*|b\.|d\.) ?)\Z")
# A copyright sign, or the rest of an encyclopedia's opening: "(3 May 1970) is an actor".
_SIGN_AFTER = re.compile(
    r" ?[©℗](?! ?\d)|\) (?:is|was|ist|war|est|es|è|é) (?:an?|eine?|un[ea]?|uma?) "
)
_CLOSES = re.compile(r"(?: ?(?:r|г|года))?[ \t]*(?:[.)\]|\r\n]|[-–—:] |\Z)")
_WORD = re.compile(r"[^\W\d_]+")
_RANKING = re.compile(r"\b(?:top ?\d{1,3}|best of)\b", re.I)
_DASHES = frozenset("-–—")
_QUOTES = frozenset("\"'“”„‘’«»")


def in_context(text: str, mention: Mention, *, is_title: bool) -> Mention:
    """The mention with its final basis, widened to the words that give it."""
    clause = Clause.around(text, mention)
    start, end, date, basis = mention
    if _is_other_number(text, mention, clause, is_title):
        return Mention(start, end, date, Basis.UNRELATED)
    if cued := _cued(mention, clause):
        return cued
    if date.year < _FIRST_SOUND_FILM:
        return _in_passing(mention)
    if basis == _BARE and is_title and _is_compilation(text):
        return mention._replace(basis=Basis.UNRELATED)
    if basis == _BARE:
        return _event(mention, clause) or mention
    if basis in _DATES and not is_title and not _is_dateline(text, mention, clause):
        return _in_passing(mention)
    return mention


def is_span(text: str, first: Mention, second: Mention) -> bool:
    """Whether two mentions are the ends of a life or a career. A season is not a span."""
    shortest = 2 if first.basis == second.basis == _BARE else _SHORTEST_LIFE
    between = text[first.end : second.start].strip()
    return second.date.year - first.date.year >= shortest and between in _DASHES


def _in_passing(mention: Mention) -> Mention:
    return mention._replace(basis=Basis.PASSING) if mention.basis in _DATES else mention


def _is_compilation(title: str) -> bool:
    title = title[:_OPENING]
    words = map(fold, _WORD.findall(title))
    return bool(_RANKING.search(title)) or not cues.COMPILATIONS.isdisjoint(words)


def _is_other_number(text: str, mention: Mention, clause: Clause, is_title: bool) -> bool:
    start, end, date, basis = mention
    if _SIGN.search(clause.lead[-4:]):
        return True
    if _SIGN_AFTER.match(text, end) and not clause.cue(set_off=False):
        return True
    if basis != _BARE:  # "Episode 28.01.2013" is a date, "version 10.12.13" is not.
        return clause.previous in cues.VERSIONED and str(date.year) not in text[start:end]
    previous, following = clause.previous, "".join(clause.after[:1])
    if previous in cues.TOURS or following in cues.TOURS:
        return not is_title or not cues.ANNOUNCING.isdisjoint(clause.before + clause.after)
    return (
        previous in cues.NUMBERED
        or following in cues.UNITS
        or (previous not in cues.FILLERS and not cues.COPYRIGHT.isdisjoint(clause.before[-5:]))
        or (text[start - 1 : start] in _QUOTES and text[end : end + 1] in _QUOTES)
    )


def _cued(mention: Mention, clause: Clause) -> Mention | None:
    start, end, date, basis = mention
    index: int | None = None
    if cue := clause.cue(set_off=basis != _BARE or clause.lead.endswith(", ")):
        index, basis = cue
        start -= clause.reach_back(index)
    else:
        late = next((word for word in clause.after if word not in cues.FILLERS), "")
        if late not in cues.LATE_CUES:
            return None
        basis = cues.LATE_CUES[late]
        end += clause.reach_on(clause.after.index(late))
    if basis != Basis.UNRELATED:
        subject = clause.subject(index)
        if (
            subject is None
            and index is not None
            and clause.before[index] in cues.NEED_A_SUBJECT
            and not cues.FILLERS.issuperset(clause.before[:index])
        ):
            return None
        if subject is False or date.year < _FIRST_SOUND_FILM:
            return _in_passing(mention)
    return Mention(start, end, date, basis)


def _event(year: Mention, clause: Clause) -> Mention | None:
    previous, after = clause.previous, clause.after
    named_before = previous in cues.EVENTS or previous.startswith("tedx")
    if not named_before and cues.EVENTS.isdisjoint(after):
        return None
    if not cues.LOOKING_BACK.isdisjoint(clause.before[-5:] + after):
        return None
    if named_before:
        return year._replace(start=year.start - clause.reach_back(-1), basis=Basis.EVENT)
    if previous and previous not in cues.FILLERS:
        return None  # The year may end a work's name: "Space 1999 convention".
    for index, word in enumerate(after):
        if word in cues.FILLERS:
            break
        if word in cues.EVENTS:
            return year._replace(end=year.end + clause.reach_on(index), basis=Basis.EVENT)
    return None


def _is_dateline(text: str, mention: Mention, clause: Clause) -> bool:
    """Whether a date heads a description or closes its caption, as a video's own date does."""
    subject = clause.subject()
    if mention.basis == Basis.MONTH or subject is False or clause.previous == "of":
        return False
    if clause.before == ["date"] or mention.start == 0:
        return True
    return mention.start < _OPENING and bool(
        _CLOSES.match(text, mention.end) or (subject and clause.previous in cues.ON)
    )
