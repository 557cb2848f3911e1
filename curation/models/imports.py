"""Imports, and the lists that they bring."""

from typing import Any

from django.db import models
from django.urls import reverse

from curation.entries import SourceKind, SourceSpec
from curation.models.corpus import Appearance, Corpus, Speaker


class Source(models.Model):
    """Who says so, and the origins that it was copied from."""

    name = models.TextField()
    kind = models.TextField()
    origins = models.JSONField(default=list)
    licence = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("name", name="source_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def spec(self) -> SourceSpec:
        origins = tuple(self.origins) or (self.name,)
        return SourceSpec(self.name, SourceKind(self.kind), origins, self.licence)


class Import(models.Model):
    """One file or fetch. Its rows count only while it is active.

    Without a corpus, its people and videos are evidence for every corpus but the sample.
    """

    class State(models.TextChoices):
        WRITING = "writing"
        ACTIVE = "active"
        WITHDRAWN = "withdrawn"
        SUPERSEDED = "superseded"

    name = models.TextField()
    kind = models.TextField()
    sha256 = models.TextField()
    corpus = models.ForeignKey(Corpus, models.PROTECT, null=True, related_name="imports")
    source = models.ForeignKey(Source, models.PROTECT, related_name="imports")
    job = models.ForeignKey("Job", models.SET_NULL, null=True, related_name="imports")
    options = models.JSONField(default=dict)
    report = models.JSONField(default=dict)
    state = models.TextField(choices=State, default=State.WRITING)
    created_at = models.DateTimeField(auto_now_add=True)
    text_expires_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])

    @classmethod
    def written(cls) -> models.QuerySet["Import"]:
        return cls.objects.exclude(state=cls.State.WRITING).select_related("corpus", "source")

    @property
    def summary(self) -> dict[str, Any]:
        return {
            "id": self.pk,
            "name": self.name,
            "kind": self.kind,
            "state": self.state,
            "corpus": self.corpus.name if self.corpus else None,
            "source": self.source.name,
            "sha256": self.sha256,
            **self.report,
        }


class Imported(models.Model):
    """A row that belongs to an import and is never changed."""

    imported = models.ForeignKey(Import, models.PROTECT, related_name="+")

    class Meta:
        abstract = True


class SpeakerListing(Imported):
    """This import names that speaker."""

    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="listings")


class AppearanceListing(Imported):
    """This import names that appearance."""

    appearance = models.ForeignKey(Appearance, models.PROTECT, related_name="listings")


class Utterance(Imported):
    """One clip. Several imports may list it; `path` is set where one found its audio.

    With a `start`, in seconds, it is the part of that file that lasts `seconds` from there.
    """

    appearance = models.ForeignKey(Appearance, models.PROTECT, related_name="utterances")
    clip = models.TextField()
    seconds = models.FloatField(null=True)
    path = models.TextField(blank=True)
    start = models.FloatField(null=True)


class SplitMember(Imported):
    """A speaker's side in a named split, as the file gave it."""

    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="sides")
    split = models.TextField()
    side = models.TextField()


class Trial(Imported):
    """One line of a verification trial list."""

    same = models.BooleanField()
    first = models.TextField()
    second = models.TextField()
