"""Turns a video's title and description into statements, which outlive the text."""

from itertools import pairwise

from curation.dating.basis import Basis
from curation.dating.context import in_context, is_dateline, is_span
from curation.dating.evidence import spells_year
from curation.dating.mentions import find_mentions
from curation.dating.numerals import Mention
from curation.entries import Field, Statement
from curation.values.partial_date import PartialDate

_MOST_DATES = 6
"""More dates than this are a list of concerts or episodes, of which only the years are kept."""

_YEARS_ONLY = (Basis.BARE_YEAR, Basis.UNRELATED)


def text_statements(title: str, description: str) -> list[Statement]:
    """Every date or year mentioned, once. `raw` is the matched words as they stand in the text."""
    return _statements(Field.TITLE_DATE, title) + _statements(Field.DESCRIPTION_DATE, description)


def _statements(field: Field, text: str) -> list[Statement]:
    found = list(find_mentions(text))
    if not found:
        return []
    spans = {end for pair in pairwise(found) if is_span(text, *pair) for end in pair}
    distinct: dict[tuple[PartialDate, Basis], Mention] = {}
    for mention in found:
        read = (
            mention._replace(basis=Basis.UNRELATED)
            if mention in spans
            else _read(field, text, mention)
        )
        distinct.setdefault((read.date, read.basis), read)
    mentions = list(distinct.values())
    if len(mentions) > 1:
        mentions = _fewest(text, mentions)
    return [
        Statement(field, text[start:end], str(date), date.precision, basis.value)
        for start, end, date, basis in mentions
    ]


def _read(field: Field, text: str, mention: Mention) -> Mention:
    mention = in_context(text, mention)
    if (
        field == Field.DESCRIPTION_DATE
        and mention.basis in (Basis.FULL_DATE, Basis.MONTH)
        and not is_dateline(text, mention)
    ):
        return mention._replace(basis=Basis.PASSING)
    return mention


def _fewest(text: str, mentions: list[Mention]) -> list[Mention]:
    """Drops each year that another mention already gives."""
    if sum(mention.basis not in _YEARS_ONLY for mention in mentions) > _MOST_DATES:
        cued = sum(mention.basis == Basis.CUED for mention in mentions)
        mentions = [
            mention
            if mention.basis == Basis.UNRELATED or (mention.basis == Basis.CUED and cued == 1)
            else Mention(
                mention.start, mention.end, PartialDate(mention.date.year), Basis.BARE_YEAR
            )
            for mention in mentions
            if spells_year(text[mention.start : mention.end], mention.date.year)
        ]
    kept = [mention for mention in mentions if mention.basis not in _YEARS_ONLY]
    years = {date.year for start, end, date, _ in kept if spells_year(text[start:end], date.year)}
    for basis in _YEARS_ONLY:
        for mention in mentions:
            start, end, (year, _, _), _ = mention
            if mention.basis == basis and year not in years and spells_year(text[start:end], year):
                kept.append(mention)
                years.add(year)
    return sorted(kept)
