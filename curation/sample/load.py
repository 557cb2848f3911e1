"""Loads and removes the sample. It is the only thing that is ever deleted with its decisions."""

import hashlib
from typing import Any

from django.dispatch import Signal

from curation import models
from curation.db import erase, writing
from curation.jobs.running import Run
from curation.ledger import imports
from curation.ledger.labels import DERIVED, catch_up
from curation.ledger.placement import SAMPLE
from curation.models import Corpus
from curation.sample import people

loaded = Signal()
"""Sent with `corpus` and `run` once the people are in, for other apps to add their part."""
removing = Signal()
"""Sent with `corpus` inside the transaction that deletes it."""


def load_job(run: Run) -> dict[str, Any]:
    run.progress(0.1, "Inventing people", now=True)
    with writing():
        first, last = people.YEARS
        known = {"is_sample": True, "first_year": first, "last_year": last}
        corpus, is_new = Corpus.objects.get_or_create(name=SAMPLE, defaults=known)
        for source, entries in people.entries().items() if is_new else ():
            sha256 = hashlib.sha256(repr(entries).encode()).hexdigest()
            about = {"name": source.name, "kind": "generated sample", "sha256": sha256}
            imports.add_whole(entries, source=source, corpus=corpus, **about)
    catch_up(run.part("Matching and labelling", 0.3, 0.2, cancellable=False))
    loaded.send(Corpus, corpus=corpus, run=run)
    return {"url": corpus.get_absolute_url(), "message": "The sample is loaded."}


def remove_job(run: Run) -> dict[str, Any]:
    with writing():
        for corpus in Corpus.objects.filter(is_sample=True):
            removing.send(Corpus, corpus=corpus)
            erase(models.Decision.objects.filter(corpus=corpus))
            erase(models.Hold.objects.filter(conflict__corpus=corpus))
            erase(models.ReleaseContent.objects.filter(release__corpus=corpus))
            erase(corpus.releases.all())
            for model in (models.Conflict, *DERIVED):
                erase(model._default_manager.filter(speaker__corpus=corpus))
            models.Appearance.objects.filter(speaker__corpus=corpus).update(listed=False)
            corpus.speakers.update(listed=False)
            imports.discard(corpus.imports.all())
    return {"url": "/", "message": "The sample is removed."}
