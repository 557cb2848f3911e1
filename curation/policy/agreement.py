"""Weighing claims against each other, and against a decision."""

from collections.abc import Callable, Iterable, Sequence

from curation.dating.evidence import date_of
from curation.entries import SourceKind
from curation.facts import Answer, Claim, witnesses
from curation.policy.outcome import Option
from curation.values.partial_date import PartialDate, from_iso


def year_of(claim: Claim) -> str:
    return str(from_iso(claim.value).year)


def value_of(claim: Claim) -> str:
    return claim.value


def finest_date(year: int, claims: Iterable[Claim]) -> PartialDate:
    """The month and day too, as far as all claims that give them agree."""
    dates = [date_of(claim) for claim in claims]
    months = {date.month for date in dates if date.month}
    days = {date.day for date in dates if date.day}
    if len(months) != 1:
        return PartialDate(year)
    return PartialDate(year, months.pop(), days.pop() if len(days) == 1 else 0)


def challenged(answers: Sequence[Answer], contrary: Iterable[Claim]) -> bool:
    """Whether any claim against the answers is one that none of their authors saw."""
    return any(all(claim.signature not in each.seen for each in answers) for claim in contrary)


def with_earlier(options: Sequence[Option], answers: Iterable[Answer]) -> list[Option]:
    """Keeps the answers that were given before on offer."""
    earlier = sorted({answer.value for answer in answers} - {option.value for option in options})
    return [*options, *(Option(value, value, "an earlier decision") for value in earlier)]


def sides(claims: Iterable[Claim], value: Callable[[Claim], str]) -> dict[str, list[Claim]]:
    """The claims by value, best supported first."""
    grouped: dict[str, list[Claim]] = {}
    for claim in claims:
        grouped.setdefault(value(claim), []).append(claim)
    if len(grouped) < 2:
        return grouped
    return dict(
        sorted(grouped.items(), key=lambda side: ([-n for n in _support(side[1])], side[0]))
    )


def _support(claims: Sequence[Claim]) -> tuple[int, bool, bool]:
    return (
        witnesses(claim.source for claim in claims),
        any(claim.source.kind != SourceKind.CORPUS for claim in claims),
        any(claim.precision == "day" for claim in claims),
    )


def says_who(claims: Iterable[Claim]) -> str:
    return ", ".join(sorted({claim.source.name for claim in claims}))


def options_for(grouped: dict[str, list[Claim]]) -> list[Option]:
    return [Option(value, value, says_who(claims)) for value, claims in grouped.items()]


def summary_of(grouped: dict[str, list[Claim]]) -> str:
    return " or ".join(f"{value} ({says_who(claims)})" for value, claims in grouped.items())


def why_first(grouped: dict[str, list[Claim]]) -> str:
    """The reason to prefer the first side; empty where nothing sets it apart."""
    first, second, *_ = map(_support, grouped.values())
    if first[0] > second[0]:
        return f"{first[0]} independent sources say so, against {second[0]}."
    if first[1] > second[1]:
        return "Every outside source says so; only the corpus differs."
    return "It comes with a full date of birth." if first[2] > second[2] else ""
