"""Short ways to work a queue, through the pages."""

from django.test import Client

from curation.models import Conflict, SpeakerLabel


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def first(kind):
    return Conflict.objects.filter(kind=kind, state="open").order_by("pk")[0]


def label_of(conflict):
    return SpeakerLabel.objects.get(speaker=conflict.speaker_id)


def state_of(conflict):
    return Conflict.objects.get(pk=conflict.pk).state


def answer(client, conflict, **fields):
    """From a page that has just been loaded."""
    version = client.get(conflict.get_absolute_url()).context["conflict"].version
    return client.post(conflict.get_absolute_url(), {"version": version, **fields})


def undo(client, decision):
    corpus = decision.conflict.speaker.corpus.name
    return client.post(f"/corpora/{corpus}/decisions/{decision.pk}/undo/", follow=True)


def messages(response):
    return " ".join(map(str, response.context["messages"]))
