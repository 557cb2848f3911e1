"""How the outside services are reached, and how far a fetch has come."""

from django.db import models

from curation.models.corpus import Corpus


class ServiceSetting(models.Model):
    """What a curator entered for one service. An empty field keeps its default."""

    service = models.TextField(primary_key=True)
    endpoint = models.TextField(blank=True)
    search_endpoint = models.TextField(blank=True)
    key = models.TextField(blank=True)
    contact = models.TextField(blank=True)
    per_minute = models.IntegerField(null=True, blank=True)


class Lane(models.Model):
    """When a rate limit allows the next request, in seconds since 1970, for every worker."""

    name = models.TextField(primary_key=True)
    free_at = models.FloatField(default=0)


class Fetch(models.Model):
    """A fetch that is not yet an import. It outlives its job, so that any later one resumes it."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+", db_index=False)
    service = models.TextField()
    endpoint = models.TextField()
    started_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("corpus", "service", name="fetch_once")]


class Ask(models.Model):
    """One name or id that a fetch has to ask about in one of its steps."""

    fetch = models.ForeignKey(Fetch, models.CASCADE, related_name="asks", db_index=False)
    step = models.TextField()
    subject = models.TextField()
    done = models.BooleanField(db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint("fetch", "step", "subject", name="ask_once")]


class SavedReply(models.Model):
    """The entries of one whole reply, as JSON."""

    fetch = models.ForeignKey(Fetch, models.CASCADE, related_name="replies")
    entries = models.TextField()
