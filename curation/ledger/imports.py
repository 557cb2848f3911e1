"""An import's life: written while hidden, shown by one flag, withdrawn by the same flag."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Exists, Func, OuterRef, Q, Subquery
from django.utils import timezone

from curation import models
from curation.db import erase, writing
from curation.entries import Entry, SourceSpec
from curation.errors import UserError
from curation.ledger.statistics import INVENTORY
from curation.ledger.writer import Writer, source_for
from curation.models import Appearance, Corpus, Import, Speaker, Video

FETCH = "fetch"
"""The kind of an import that holds all that one service said of a corpus."""

_ROWS: tuple[type[models.imports.Imported], ...] = (
    models.Claim,
    models.Record,
    models.VideoText,
    models.VoiceFlag,
    models.Utterance,
    models.SplitMember,
    models.Trial,
    models.AppearanceListing,
    models.SpeakerListing,
)
_OF_A_CORPUS = (models.Pair, models.GroupMember, models.Crossing, models.Survey, models.Tally)


def activate(imported: Import, replacing: Iterable[Import] = ()) -> None:
    """Shows the import. The labels follow with `catch_up`."""
    with writing():
        same = Import.objects.filter(sha256=imported.sha256, corpus=imported.corpus_id)
        replaced = list(replacing)
        if (
            twin := same.filter(state=Import.State.ACTIVE)
            .exclude(pk__in=[r.pk for r in [imported, *replaced]])
            .first()
        ):
            raise UserError(f"The same content is already imported, as {twin.name}.")
        for old in replaced:
            _flip(old, Import.State.SUPERSEDED)
        if imported.state == Import.State.WRITING:
            # Whoever answered while it was being written did not see it.
            imported.created_at = timezone.now()
        added = _flip(imported, Import.State.ACTIVE)
        imported.report.setdefault("added", added)
        imported.save(update_fields=["report", "sha256", "created_at"])


def add_whole(entries: Iterable[Entry], *, source: SourceSpec, **fields: Any) -> None:
    """Writes and shows a small import in one transaction."""
    with writing():
        imported = Import.objects.create(source=source_for(source), **fields)
        writer = Writer(imported)
        writer.write(entries)
        imported.report = writer.report.as_json()
        activate(imported)


def show(imported: Import) -> None:
    """`activate`, where a fetch supersedes whichever other of its service is showing."""
    with writing():
        fetches = Import.objects.filter(
            kind=FETCH, state=Import.State.ACTIVE, corpus=imported.corpus_id
        )
        others = fetches.filter(source=imported.source_id).exclude(pk=imported.pk)
        activate(imported, others if imported.kind == FETCH else ())


def withdraw(imported: Import) -> None:
    """Hides the import. Its rows stay, so that it can be restored and releases can cite it."""
    with writing():
        _flip(imported, Import.State.WITHDRAWN)


def _flip(imported: Import, state: Import.State) -> dict[str, int]:
    """Returns by how much the corpus's counts changed."""
    imported.state = state
    imported.save(update_fields=["state"])
    _mark_stale(imported)
    if imported.corpus is None:
        return {}
    _follow(imported, Speaker, models.SpeakerListing)
    moved = _follow(imported, Appearance, models.AppearanceListing)
    return _take_inventory(imported.corpus, imported, moved)


def _follow(
    imported: Import, model: type[Speaker | Appearance], listing: type[models.imports.Imported]
) -> int:
    """Lists or unlists the rows that the import names. Returns how many changed."""
    column, listings = str(model._meta.model_name), listing._default_manager
    named = model.objects.filter(pk__in=listings.filter(imported=imported).values(column))
    if imported.state == Import.State.ACTIVE:
        return named.filter(listed=False).update(listed=True)
    elsewhere = listings.filter(imported__state=Import.State.ACTIVE, **{column: OuterRef("pk")})
    return named.exclude(Exists(elsewhere)).update(listed=False)


def _mark_stale(imported: Import) -> None:
    """Marks every speaker whose dossier holds, or will hold, a row of this import."""
    keys = models.RecordKey.objects.filter(record__imported=imported).values("key")
    neighbours = models.RecordKey.objects.filter(key__in=keys).values("record")
    videos = Q(video__in=models.Claim.objects.filter(imported=imported).values("video")) | Q(
        video__in=models.VideoText.objects.filter(imported=imported).values("video")
    )
    for speakers in (
        Q(pk__in=models.SpeakerListing.objects.filter(imported=imported).values("speaker")),
        Q(pk__in=models.Link.objects.filter(record__in=neighbours).values("speaker")),
        Q(pk__in=models.VoiceFlag.objects.filter(imported=imported).values("speaker")),
        Q(pk__in=Appearance.objects.filter(videos).values("speaker")),
    ):
        Speaker.objects.filter(speakers, stale=False).update(stale=True)
    # A question on a pair shows the other's name.
    asking = models.Pair.objects.filter(other__stale=True).values("speaker")
    Speaker.objects.filter(pk__in=asking, stale=False).update(stale=True)


def _take_inventory(corpus: Corpus, imported: Import, appearances_moved: int) -> dict[str, int]:
    """Counts again whatever the import's flip can have changed."""
    corpus.refresh_from_db()
    before = dict.fromkeys(INVENTORY, 0) | corpus.inventory
    after = before | {"speakers": corpus.speakers.filter(listed=True).count()}
    if appearances_moved:
        named = models.SpeakerListing.objects.filter(imported=imported).values("speaker")
        own = Appearance.objects.filter(speaker=OuterRef("pk"), listed=True)
        Speaker.objects.filter(pk__in=named).update(
            appearance_count=Subquery(own.values(n=Func("pk", function="COUNT")))
        )
        appearances = Appearance.objects.filter(speaker__corpus=corpus, listed=True)
        after |= appearances.aggregate(
            appearances=Count("pk"), videos=Count("video", distinct=True)
        )
    if imported.report.get("read", {}).get("utterances"):
        active = corpus.imports.filter(state=Import.State.ACTIVE)
        clips = models.Utterance.objects.filter(imported__in=active).values("appearance", "clip")
        after["utterances"] = clips.distinct().count()
        after["appearances_with_utterances"] = clips.values("appearance").distinct().count()
    corpus.inventory = after
    corpus.save(update_fields=["inventory"])
    return {name: after[name] - before[name] for name in INVENTORY if after[name] != before[name]}


def discard(imports: Iterable[Import]) -> None:
    """Deletes imports that were never shown, and whatever only they named."""
    pks = [imported.pk for imported in imports]
    if not pks:
        return
    with writing():
        erase(models.RecordKey.objects.filter(record__imported__in=pks))
        for model in _ROWS:
            erase(model._default_manager.filter(imported__in=pks))
        erase(Import.objects.filter(pk__in=pks))
        erase(Appearance.objects.filter(listed=False, listings=None))
        for derived in _OF_A_CORPUS:
            erase(derived._default_manager.filter(corpus__imports=None))
        erase(Speaker.objects.filter(listed=False, listings=None))
        erase(Video.objects.filter(appearances=None, claims=None, texts=None))
        erase(Corpus.objects.filter(imports=None))
        cited = models.Record.objects.values("source").union(
            models.Claim.objects.values("source"), models.VideoText.objects.values("source")
        )
        erase(models.Source.objects.filter(imports=None).exclude(pk__in=cited))
