"""The kinds of date evidence. Claims store these values, so they must not change."""

from enum import StrEnum


class Basis(StrEnum):
    STATED = ""
    LIVE = "live"
    CUED = "cued"  # Recorded February 2006
    AIRED = "aired"  # first broadcast in 1998
    FULL_DATE = "full date"  # 28.01.2013
    MONTH = "month"  # March 2015
    PASSING = "passing date"  # inside a description's prose, where it may date anything
    POSSIBLE = "possible date"  # 2.7.11 or 20130908, which may be other numbers
    EVENT = "event"  # SDCC 2015
    BARE_YEAR = "bare year"
    UNRELATED = "not a recording date"  # © 2018, kept because the paper's rule counts it
