from django.db import models
from django.urls import reverse

from curation.models.corpus import Corpus


class Release(models.Model):
    """Labels, splits and evidence, frozen under a version."""

    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="releases", db_index=False)
    version = models.TextField()
    policy = models.TextField()
    created_at = models.DateTimeField()
    manifest = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("corpus", "version", name="release_version")]

    def __str__(self) -> str:
        return f"{self.corpus.name}-{self.version}"

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.corpus.name, self.version])


class ReleaseContent(models.Model):
    """A release's frozen tables, and its zip as first exported.

    They are in the database, not in files, so that a release is whole or absent.
    """

    release = models.OneToOneField(
        Release, models.PROTECT, primary_key=True, related_name="content"
    )
    frozen = models.BinaryField()
    archive = models.BinaryField()
