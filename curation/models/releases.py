from django.db import models
from django.urls import reverse

from curation.errors import UserError
from curation.models.corpus import Corpus, Speaker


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

    @classmethod
    def named(cls, corpus: Corpus, version: str) -> "Release":
        releases = {each.version: each for each in corpus.releases.order_by("pk")}
        if version not in releases:
            known = ", ".join(releases) or "none"
            raise UserError(f"{corpus.name} has no release {version[:80]!r}. It has: {known}.")
        return releases[version]


class ReleaseContent(models.Model):
    """A release's frozen tables. They are not in files, so that a release is whole or absent."""

    release = models.OneToOneField(
        Release, models.PROTECT, primary_key=True, related_name="content"
    )
    frozen = models.BinaryField()


class ReleaseFile(models.Model):
    """A file as it was first exported, compressed. No upgrade of a library can then change it."""

    release = models.ForeignKey(Release, models.PROTECT, related_name="files", db_index=False)
    format = models.TextField()
    name = models.TextField()
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint("release", "name", name="release_file")]


class DrawnSide(models.Model):
    """A speaker's side in the drawn split. It outlasts any release that lacks the speaker.

    A `provisional` side was dealt for an experiment, and no other release has had it yet.
    """

    speaker = models.OneToOneField(Speaker, models.PROTECT, primary_key=True, related_name="+")
    side = models.TextField()
    provisional = models.BooleanField()


class Exclusion(models.Model):
    """A request to leave a person out of future releases. Lifting it keeps the row."""

    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="exclusions")
    reason = models.TextField(blank=True)
    username = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    lifted_by = models.TextField(blank=True)
    lifted_at = models.DateTimeField(null=True)
