"""The `default` policy: the best evidence dates a video, and finer evidence refines it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Generic, NamedTuple

from curation.dating.basis import Basis
from curation.dating.evidence import (
    Dating,
    E,
    Option,
    date_of,
    earliest_upload,
    in_order,
    sort_out,
)
from curation.dating.paper import IN_BOTH, upload_year
from curation.dating.ranks import REASONS, Rank, rank_of, shared
from curation.values.partial_date import PartialDate

_UNRELATED = Basis.UNRELATED
_STATED = REASONS[Rank.STATED]
_ADDS_NOTHING = frozenset({Basis.BARE_YEAR, Basis.EVENT, Basis.UNRELATED})
_YIELD_TO_TITLE = (Rank.RECENT, Rank.DESCRIPTION_DATE)
_REST_ON_UPLOAD = (Rank.RECENT, Rank.DESCRIPTION_EVENT)


class _Candidate(NamedTuple, Generic[E]):
    """What the claims of one rank say about one year."""

    rank: Rank
    option: Option[E]


def date_video(evidence: Sequence[E]) -> Dating[E]:
    """Dates one video from all its claims. Their order and repeats make no difference."""
    uploads, stated, text = sort_out(evidence)
    upload, behind = earliest_upload(uploads)
    if not stated and not text:
        return _undated(upload)
    if len(stated) == 1 and (plain := _plainly_stated(stated[0], text, upload)):
        return plain
    text = [claim for claim in text if claim.basis != _UNRELATED]
    late = [claim for claim in stated if upload and date_of(claim).year > upload.year]
    candidates = _candidates([c for c in stated if c not in late], text, upload, behind)
    if upload and late:
        return _stated_too_late(late, candidates, upload, behind)
    options = [candidate.option for candidate in candidates]
    if dispute := _dispute(candidates):
        return Dating(None, False, dispute, (), upload, _distinct(options), disputed=True)
    if not (best := _best(candidates)):
        return Dating(upload=upload, options=_distinct(options))
    title_only = best.rank >= Rank.TITLE_EVENT and best.option.reason != IN_BOTH
    chosen = _refined(best, candidates, upload)
    if best.rank in _REST_ON_UPLOAD:
        chosen = replace(chosen, evidence=behind + chosen.evidence)
    options = [chosen, *(option for option in options if option is not best.option)]
    return Dating(
        chosen.date, title_only, chosen.reason, chosen.evidence, upload, _distinct(options)
    )


@lru_cache(maxsize=16_384)
def _undated(upload: PartialDate | None) -> Dating[Any]:
    return Dating(upload=upload)


def _plainly_stated(claim: E, text: list[E], upload: PartialDate | None) -> Dating[E] | None:
    """A short cut for the commonest case: one stated date, to which the text adds nothing."""
    date = date_of(claim)
    if (upload and date > upload) or claim.basis:
        return None
    for other in text:
        if other.value != claim.value or other.basis not in _ADDS_NOTHING or date.month:
            return None
    return Dating(date, False, _STATED, (claim,), upload, (Option(date, _STATED, (claim,)),))


def _candidates(
    stated: list[E], text: list[E], upload: PartialDate | None, behind: tuple[E, ...]
) -> list[_Candidate[E]]:
    """Best first; within a rank, the earlier year first."""
    groups: dict[tuple[Rank, int], list[E]] = {}
    for claim in stated:
        groups.setdefault((Rank.STATED, date_of(claim).year), []).append(claim)
    for claim in text:
        if (rank := rank_of(claim, upload)) is not None:
            groups.setdefault((rank, date_of(claim).year), []).append(claim)
    candidates = [_Candidate(rank, _option(rank, claims)) for (rank, _), claims in groups.items()]
    if upload and (named := upload_year(text, upload, behind)):
        candidates.append(_Candidate(Rank.UPLOAD_YEAR, named))
    candidates.sort(key=lambda candidate: (candidate.rank, candidate.option.date))
    return candidates


def _option(rank: Rank, claims: list[E]) -> Option[E]:
    reason = REASONS[rank]
    if all(claim.basis == Basis.LIVE for claim in claims):
        reason = "the start of a live broadcast"
    elif rank == Rank.TITLE_DATE and all(claim.basis == Basis.AIRED for claim in claims):
        reason = "the title says when it was broadcast"
    return Option(shared(map(date_of, claims)), reason, in_order(claims))


def _dispute(candidates: list[_Candidate[E]]) -> str:
    """Why strong evidence disagrees on the year, if it does."""
    if len(candidates) < 2:
        return ""
    stated = _years(candidates, Rank.STATED)
    title = _years(candidates, Rank.TITLE_CUE) or _years(candidates, Rank.TITLE_DATE)
    if len(stated) > 1:
        return "the stated recording dates disagree"
    if stated and title and stated != title:
        return "the title disagrees with the stated recording date"
    return "the title gives dates in different years" if len(title) > 1 else ""


def _years(candidates: list[_Candidate[E]], rank: Rank) -> list[int]:
    return [candidate.option.date.year for candidate in candidates if candidate.rank == rank]


def _best(candidates: list[_Candidate[E]]) -> _Candidate[E] | None:
    """The first candidate that nothing of its own rank contradicts."""
    named = next((c for c in candidates if c.rank == Rank.UPLOAD_YEAR), None)
    for candidate in candidates:
        rank, year = candidate.rank, candidate.option.date.year
        if rank == Rank.SUGGESTION:
            break
        if len(_years(candidates, rank)) > 1:
            if rank <= Rank.DESCRIPTION_CUE:  # a compilation, which no one year dates
                break
            continue
        if named and rank == Rank.TITLE_EVENT and year == named.option.date.year:
            continue  # The upload year says the same, and may be in the description too.
        if named and rank in _YIELD_TO_TITLE and year != named.option.date.year:
            continue
        return candidate
    return None


def _refined(
    best: _Candidate[E], candidates: list[_Candidate[E]], upload: PartialDate | None
) -> Option[E]:
    """Strong evidence of the same year always counts; the rest only where it is finer."""
    date, used = best.option.date, best.option.evidence
    if best.rank < Rank.TITLE_EVENT:
        for rank, option in candidates:
            if best.rank < rank < Rank.TITLE_EVENT and option.date.year == date.year:
                together = shared(map(date_of, used + option.evidence))
                if together > date or rank <= Rank.TITLE_DATE:
                    date, used = together, used + option.evidence
    if upload and date.first > upload.last:
        date = shared((date, upload))
    return Option(date, best.option.reason, used)


def _stated_too_late(
    late: list[E], candidates: list[_Candidate[E]], upload: PartialDate, behind: tuple[E, ...]
) -> Dating[E]:
    reason = "the stated recording date is after the upload"
    options = [
        *(option for rank, option in candidates if rank != Rank.SUGGESTION),
        Option(PartialDate(upload.year), "the upload year", behind),
        *(Option(date_of(claim), reason, (claim,)) for claim in in_order(late)),
        *(option for rank, option in candidates if rank == Rank.SUGGESTION),
    ]
    return Dating(None, False, reason, (), upload, _distinct(options), disputed=True)


def _distinct(options: list[Option[E]]) -> tuple[Option[E], ...]:
    """Without the dates that a better option already gives."""
    kept: list[Option[E]] = []
    for option in options:
        date = option.date
        if not any(
            better.date == date or (better.date.year == date.year and not date.month)
            for better in kept
        ):
            kept.append(option)
    return tuple(kept)
