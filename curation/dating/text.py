"""Turns a video's title and description into statements, which outlive the text."""

from itertools import pairwise

from curation.dating.basis import Basis
from curation.dating.context import in_context, is_span
from curation.dating.evidence import DESCRIPTION, TITLE, spells_year
from curation.dating.mentions import find_mentions
from curation.dating.numerals import Mention, year_first_reading
from curation.entries import Field, Statement
from curation.values.partial_date import PartialDate

_MOST_DATES = 6
"""More dates than this are a list of concerts or episodes, of which only the years are kept."""

_YEARS_ONLY = (Basis.BARE_YEAR, Basis.UNRELATED)


def text_statements(title: str, description: str) -> list[Statement]:
    """Every date or year mentioned, once. `raw` is the matched words as they stand in the text."""
    return _statements(TITLE, title) + _statements(DESCRIPTION, description)


def _statements(field: Field, text: str) -> list[Statement]:
    mentions = list(find_mentions(text))
    if len(mentions) == 1:
        mentions = [in_context(text, mentions[0], is_title=field == TITLE)]
    elif mentions:
        mentions = _fewest(text, _read_together(field, text, mentions))
    return [
        Statement(field, text[start:end], str(date), date.precision, str(basis))
        for start, end, date, basis in mentions
    ]


def _read_together(field: Field, text: str, mentions: list[Mention]) -> list[Mention]:
    """The distinct mentions, each read in the light of the others."""
    spans = {end for pair in pairwise(mentions) if is_span(text, *pair) for end in pair}
    years = {mention.date.year for mention in mentions}
    distinct: dict[tuple[PartialDate, Basis], Mention] = {}
    for mention in mentions:
        other = year_first_reading(text[mention.start : mention.end])
        if mention in spans:
            read = mention._replace(basis=Basis.UNRELATED)
        elif other and other.year != mention.date.year and other.year in years:
            read = mention._replace(date=other, basis=Basis.POSSIBLE)
        else:
            read = in_context(text, mention, is_title=field == TITLE)
        distinct.setdefault((read.date, read.basis), read)
    return list(distinct.values())


def _fewest(text: str, mentions: list[Mention]) -> list[Mention]:
    """Without the years that another mention already gives."""
    dates = [mention for mention in mentions if mention.basis not in _YEARS_ONLY]
    if len(dates) > _MOST_DATES:
        dates = [mention for mention in dates if mention.basis == Basis.CUED]
    kept = dates if len(dates) <= _MOST_DATES else []
    years = {date.year for start, end, date, _ in kept if spells_year(text[start:end], date.year)}
    for mention in sorted(mentions, key=lambda mention: mention.basis == Basis.UNRELATED):
        start, end, (year, _, _), basis = mention
        if year not in years and spells_year(text[start:end], year):
            years.add(year)
            listed = Mention(start, end, PartialDate(year), Basis.BARE_YEAR)
            kept.append(mention if basis in _YEARS_ONLY else listed)
    return sorted(kept)
