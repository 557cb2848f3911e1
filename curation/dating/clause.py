"""The words around a mention, and which of them speak of it."""

import re
from typing import NamedTuple

from curation.dating import cues
from curation.dating.basis import Basis
from curation.dating.numerals import YEAR, Mention
from curation.dating.words import fold

_BEFORE, _AFTER = 80, 40
_LONGEST_LEAD = 64

_YEAR = re.compile(YEAR)
_WORD = re.compile(r"[^\W\d_]+|[©℗]")
# A full stop after a short word is more likely an abbreviation's.
_LAST_BREAK = re.compile(r".*(?:[\n|!?;]|\.(?<=\w{4}\.) )", re.DOTALL)
_NEXT_WORDS = re.compile(r"(?: +[^\W\d_]+(?:['’-][^\W\d_]+)?){1,4}")


class Clause(NamedTuple):
    """`lead` and `tail` are the text on either side of a mention; `before` and `after` are
    their folded words."""

    lead: str
    before: list[str]
    tail: str
    after: list[str]

    @classmethod
    def around(cls, text: str, mention: Mention) -> "Clause":
        floor = max(0, mention.start - _BEFORE)
        if found := _LAST_BREAK.match(text, floor, mention.start):
            floor = found.end()
        elif floor:  # Half a word could pass for a cue.
            floor = text.find(" ", floor, mention.start) + 1 or floor
        lead = text[floor : mention.start]
        found = _NEXT_WORDS.match(text, mention.end, mention.end + _AFTER)
        tail = found[0] if found else ""
        before, after = map(fold, _WORD.findall(lead)), map(fold, _WORD.findall(tail))
        return cls(lead, list(before), tail, list(after))

    @property
    def previous(self) -> str:
        """The word just before the mention, unless a number or a dash parts them."""
        return self.before[-1] if self.before and self.lead.rstrip(" .#_")[-1:].isalpha() else ""

    def reach_back(self, index: int) -> int:
        """How far back `before[index]` starts; 0 if that is too much text to keep."""
        reach = len(self.lead) - self._start_of(index)
        return reach if reach <= _LONGEST_LEAD else 0

    def _start_of(self, index: int) -> int:
        return list(_WORD.finditer(self.lead))[index].start()

    def reach_on(self, index: int) -> int:
        """How far on `after[index]` ends."""
        return list(_WORD.finditer(self.tail))[index].end()

    def cue(self, *, set_off: bool) -> tuple[int, Basis] | None:
        """The nearest cue that speaks of the mention, and its index in `before`.

        `set_off` says that the mention cannot be the end of a name.
        """
        before = self.before
        if cues.OPENERS.isdisjoint(before):
            return None
        for index in reversed(range(len(before))):
            word, between = before[index], before[index + 1 :]
            if word not in cues.OPENERS:
                continue
            direct = cues.FILLERS.issuperset(between)
            if word in cues.TALKS:
                if direct and between and between[0] in cues.FROM:
                    return index, Basis.CUED
            # "Recorded in Oslo, 1998", but neither "Born to Run, 1998" nor "shot on Space 1999".
            elif direct or (
                word in cues.TAKE_A_PLACE
                and (between[0] in cues.PREPOSITIONS or between[0] == "live")
                and (set_off or between[-1] in cues.PREPOSITIONS)
                and not _YEAR.search(self.lead, self._start_of(index))
            ):
                return index, cues.CUES[word]
        return None

    def subject(self, index: int | None = None) -> bool | None:
        """Whether the words up to `index` are about this video; None if they do not say."""
        words = self.before[:index]
        for word in reversed(words):
            if word in cues.THIS_VIDEO:
                return True
            if word in cues.WORKS:
                return False
        return None if cues.NARRATIVE.isdisjoint(words) else False
