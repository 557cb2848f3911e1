"""Which ids are, or may be, one person."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from curation.ledger import pairs, survey
from curation.ledger.dossiers import Dossiers
from curation.ledger.joined import Joined, pair_answers
from curation.matching.match import LinkState
from curation.models import Appearance, Conflict, Corpus, Pair, Speaker
from curation.policy.default import apply_default
from curation.policy.duplicates import groups, joins, may_be_one
from curation.policy.twins import record_signs

_Signs = Iterable[tuple[int, int, str]]


def same_person(corpus: Corpus) -> dict[str, str]:
    """For each listed speaker's id, the least id that is or may be the same person.

    It writes nothing, and is right even while the labels lag the evidence.
    """
    codes, together = _codes(corpus), _together(corpus)
    return {
        code: min(codes[each] for each in together.get(pk, {pk}) if each in codes)
        for pk, code in codes.items()
    }


def ids_of(speaker: Speaker) -> list[str]:
    """Its own, and the listed ids that are or may be the same person."""
    others = _codes(speaker.corpus, pk__among=_together(speaker.corpus).get(speaker.pk, ()))
    return sorted({speaker.code, *others.values()})


def _codes(corpus: Corpus, **filters: Any) -> dict[int, str]:
    return dict(corpus.speakers.filter(listed=True, **filters).values_list("pk", "code"))


def _together(corpus: Corpus) -> Mapping[int, Collection[int]]:
    lagging = not survey.is_current(corpus) or corpus.speakers.filter(stale=True).exists()
    return groups(_weigh(corpus, _afresh(corpus) if lagging else _stored(corpus)))


def close_pairs(corpus: Corpus) -> dict[tuple[int, int], bool]:
    """The pairs that splits keep together, each with whether a decision has confirmed it."""
    return _weigh(corpus, _stored(corpus))


def affected_by(conflict: Conflict) -> dict[Corpus, set[int]]:
    """Who must be relabelled after a decision or an undo. `relabel` adds their other ids."""
    affected = {
        conflict.speaker.corpus: {conflict.speaker_id, conflict.other_id or conflict.speaker_id}
    }
    if conflict.video_id:
        appearances = Appearance.objects.filter(video=conflict.video_id)
        for each in appearances.select_related("speaker__corpus"):
            affected.setdefault(each.speaker.corpus, set()).add(each.speaker_id)
    return affected


def _weigh(corpus: Corpus, signs: _Signs) -> dict[tuple[int, int], bool]:
    answers, found = pair_answers(corpus), defaultdict(set)
    for speaker, other, sign in signs:
        found[speaker, other].add(sign)
    return {
        pair: pair in answers and joins(answers[pair])
        for pair in {*found, *answers}
        if may_be_one(answers.get(pair), found[pair])
    }


def _stored(corpus: Corpus) -> _Signs:
    told = Pair.objects.filter(corpus=corpus).exclude(text="")
    return told.values_list("speaker", "other", "sign")


def _afresh(corpus: Corpus) -> _Signs:
    codes = _codes(corpus)
    stale = Joined(corpus).around(corpus.speakers.filter(stale=True).values_list("pk", flat=True))
    links = {link for link in pairs.linked(speaker__corpus=corpus) if link[1] not in stale}
    for dossier in Dossiers(corpus).load({pk: codes[pk] for pk in stale if pk in codes}):
        own = apply_default(dossier).own_links
        links |= {(e.record.id, dossier.speaker) for e in own if e.state == LinkState.LINKED}
    signs = survey.Findings(corpus).signs() + record_signs((r, codes[pk]) for r, pk in links)
    pks = {code: pk for pk, code in codes.items()}
    return [(pks[sign.first], pks[sign.second], sign.kind) for sign in signs if sign.text]
