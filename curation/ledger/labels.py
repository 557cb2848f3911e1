"""Keeps links, labels and conflicts in step with the evidence."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When

from curation.among import Keys, prepared
from curation.db import insert, update, update_statistics, writing
from curation.facts import REQUESTED, Dossier, Kind
from curation.jobs.running import Run
from curation.ledger import pairs, survey
from curation.ledger.derived import COLUMNS, Derived, write
from curation.ledger.dossiers import Dossiers
from curation.ledger.joined import Joined
from curation.matching.match import LinkState
from curation.models import Appearance, Conflict, Corpus, Decision, Speaker, Survey
from curation.policy.default import apply_default
from curation.policy.outcome import Question
from curation.values.names import words

STEP = 1000
"""Speakers in one transaction, which a decision may have to wait for."""

DERIVED = tuple(COLUMNS)


def catch_up(progress: Callable[[float], None] = lambda _: None) -> int:
    """Relabels the stale speakers, in steps that can be repeated. Returns how many there were."""
    stale = Speaker.objects.filter(stale=True)
    corpora = list(Corpus.objects.all())
    for corpus in corpora:
        survey.refresh(corpus)
    total, done = stale.count(), 0
    for corpus in corpora:
        while speakers := list(stale.filter(corpus=corpus).values_list("pk", flat=True)[:STEP]):
            relabel(corpus, speakers)
            done += len(speakers)
            if done == STEP:
                update_statistics()  # The tables of labels may have been empty until now.
            progress(min(1, done / max(1, total)))
    return done


def rebuild_job(run: Run) -> dict[str, Any]:
    with writing():
        Speaker.objects.update(stale=True)
        Survey.objects.all().delete()
    return {"speakers": catch_up(run.part("Matching and labelling", 0, 1, cancellable=False))}


def relabel(corpus: Corpus, speakers: Iterable[int]) -> None:
    """Takes in the same people's other ids, and whoever gains or loses a twin by the new links."""
    with writing():
        pks = Joined(corpus).around(speakers)
        before = pairs.linked(speaker__among=pks)
        after = {
            (link.record.id, dossier.speaker)
            for dossier, outcome in _derive(corpus, pks)
            for link in outcome.own_links
            if link.state == LinkState.LINKED
        }
        Speaker.objects.filter(pk__among=pks, stale=True).update(stale=False)
        if changed := pairs.follow_links(corpus, before, after):
            _ask_again(corpus, changed)


def _ask_again(corpus: Corpus, pks: set[int]) -> None:
    """A stale speaker's turn is still to come."""
    fresh = Speaker.objects.filter(pk__among=pks, listed=True, stale=False)
    dossiers = Dossiers(corpus).load(dict(fresh.values_list("pk", "code")))
    _write_conflicts(
        corpus, {d.speaker for d in dossiers}, [(d, apply_default(d)) for d in dossiers]
    )


def _derive(corpus: Corpus, pks: set[int]) -> Derived:
    rows = list(Speaker.objects.filter(pk__among=pks).values("pk", "code", "listed", *_SHOWN))
    dossiers = Dossiers(corpus).load({row["pk"]: row["code"] for row in rows if row["listed"]})
    derived = [(dossier, apply_default(dossier)) for dossier in dossiers]
    write(corpus, pks, derived)
    _write_conflicts(corpus, pks, derived)
    _write_names({row["pk"]: tuple(row[name] for name in _SHOWN) for row in rows}, dossiers)
    return derived


_SHOWN = ("name", "subset", "search_text")


def _write_names(stored: dict[int, tuple[object, ...]], dossiers: Sequence[Dossier]) -> None:
    changed = []
    for dossier in dossiers:
        name = dossier.name
        shown = name, dossier.subset, " ".join(words(f"{name} {dossier.code}"))
        if shown != stored[dossier.speaker]:
            changed.append((*shown, dossier.speaker))
    update(Speaker, " ".join(_SHOWN), changed)


_ASKED = ("state", "reopened", "kind", "summary", "ages_withheld", "priority", "fingerprint")


@prepared
def _conflicts(speakers: Keys) -> QuerySet[Any, Any]:
    stored = Conflict.objects.filter(speaker__among=speakers)
    return stored.values_list("pk", "speaker", "topic", "version", *_ASKED)


def _write_conflicts(corpus: Corpus, speakers: set[int], derived: Derived) -> None:
    asked = {(d.speaker, q.topic): q for d, outcome in derived for q in outcome.questions}
    answered = {(d.speaker, answer.topic) for d, _ in derived for answer in d.answers}
    changed, requested = [], []
    for pk, speaker, topic, version, *now in _conflicts(speakers):
        if now[_ASKED.index("kind")] in REQUESTED:
            requested.append(pk)
            continue
        if question := asked.pop((speaker, topic), None):
            wanted = _describe(question)
        else:
            state = Conflict.State.DECIDED if (speaker, topic) in answered else Conflict.State.GONE
            wanted = [state.value, False, *now[2:]]
        if wanted != now:
            changed.append((*wanted, version + 1, pk))
    if requested:
        _settle(requested)
    update(Conflict, " ".join((*_ASKED, "version")), changed)
    insert(
        Conflict,
        " ".join(("corpus speaker topic video other version", *_ASKED)),
        [(corpus.pk, *key, q.video, q.other, 1, *_describe(q)) for key, q in asked.items()],
    )


def _settle(requested: Sequence[int]) -> None:
    """No policy asks these. Each is open while it has no answer and is about something listed."""
    decided = Exists(Decision.standing().filter(conflict=OuterRef("pk")))
    proposed = Exists(Decision.answers().filter(conflict=OuterRef("pk")))
    speaker = Exists(Speaker.objects.filter(pk=OuterRef("speaker"), listed=True))
    shown = Appearance.objects.filter(speaker=OuterRef("speaker"), video=OuterRef("video"))
    listed = speaker & (Q(video=None) | Exists(shown.filter(listed=True)))
    Conflict.objects.filter(pk__among=requested).update(
        state=Case(
            When(decided, then=Value(Conflict.State.DECIDED)),
            When(listed & (Q(kind=Kind.AUDIT) | proposed), then=Value(Conflict.State.OPEN)),
            default=Value(Conflict.State.GONE),
        )
    )


def _describe(question: Question) -> list[object]:
    """The values of `_ASKED`."""
    return [
        Conflict.State.OPEN.value,
        question.reopened,
        question.kind.value,
        question.summary,
        question.ages_withheld,
        question.priority,
        fingerprint(question),
    ]


def fingerprint(question: Question) -> str:
    """Changes with anything that an answer to the question would mean."""
    shown = question.seen, [(option.value, option.records) for option in question.options]
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
