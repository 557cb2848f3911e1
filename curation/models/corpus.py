"""Who and what a corpus holds. A row is `listed` while an active import names it."""

from django.db import models
from django.urls import reverse

from curation.errors import UserError


class Corpus(models.Model):
    """`inventory` holds the counts that only an import changes."""

    name = models.TextField()
    first_year = models.SmallIntegerField(null=True, blank=True)
    last_year = models.SmallIntegerField(null=True, blank=True)
    is_sample = models.BooleanField(default=False)
    inventory = models.JSONField(default=dict)
    second_opinion = models.BooleanField(default=False)
    guidelines = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("name", name="corpus_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("overview", args=[self.name])

    @classmethod
    def in_use(cls) -> models.QuerySet["Corpus"]:
        """Those that have speakers, the sample last."""
        return cls.objects.filter(inventory__speakers__gt=0).order_by("is_sample", "name")

    @classmethod
    def named(cls, name: str) -> "Corpus":
        """With no name, the only one. The sample counts only while there is no other."""
        corpora = {corpus.name: corpus for corpus in cls.in_use()}
        own = [corpus for corpus in corpora.values() if not corpus.is_sample] or [*corpora.values()]
        if corpus := cls.objects.filter(name=name).first() if name else None:
            return corpus
        if not name and len(own) == 1:
            return own[0]
        if not corpora:
            raise UserError("No corpus has speakers yet. Import some with `voxledger ingest`.")
        problem = f"There is no corpus {name!r}" if name else "There are several corpora"
        raise UserError(f"{problem}. Name one with --corpus: {', '.join(corpora)}.")

    @property
    def years(self) -> tuple[int, int] | None:
        if self.first_year is None or self.last_year is None:
            return None
        return self.first_year, self.last_year


class Speaker(models.Model):
    """`code` is the corpus's id. The name and subset are derived from records, like the labels.

    A `stale` speaker's labels have not yet caught up with the evidence.
    """

    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="speakers", db_index=False)
    code = models.TextField()
    name = models.TextField(db_default="")
    subset = models.TextField(db_default="")
    search_text = models.TextField(db_default="")
    appearance_count = models.IntegerField(db_default=0)
    listed = models.BooleanField(db_default=False)
    stale = models.BooleanField(db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint("corpus", "code", name="speaker_code")]
        indexes = [models.Index("corpus", condition=models.Q(stale=True), name="speaker_stale")]

    def __str__(self) -> str:
        return self.name or self.code

    def get_absolute_url(self) -> str:
        return reverse("speaker", args=[self.corpus.name, self.code])


class Video(models.Model):
    """One recording. `key` is a YouTube id, which speakers share, or `speaker's pk/folder`."""

    key = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("key", name="video_key")]

    @staticmethod
    def name_of(key: str) -> str:
        return key.rpartition("/")[2]

    @property
    def name(self) -> str:
        return self.name_of(self.key)

    @property
    def url(self) -> str:
        return "" if "/" in self.key else f"https://www.youtube.com/watch?v={self.key}"


class Appearance(models.Model):
    """One speaker in one video, which is where age belongs."""

    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="appearances", db_index=False)
    video = models.ForeignKey(Video, models.PROTECT, related_name="appearances")
    listed = models.BooleanField(db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint("speaker", "video", name="appearance_once")]
