"""What a curator lays down for a corpus's annotators."""

from django.contrib.auth.models import User

from curation.db import writing
from curation.errors import UserError
from curation.models import Corpus
from curation.team.accounts import log

LONGEST_GUIDELINES = 20_000

GUIDELINES = """\
Decide from the sources and the videos. A wrong label does more harm than none, so choose \
“Cannot tell” when in doubt.

Gender is what the person says of themselves, not how a voice sounds.

A recording date is when the words were spoken, which can be long before the upload."""
"""Shown until a curator writes the corpus's own."""


def guidelines_of(corpus: Corpus) -> str:
    return corpus.guidelines or GUIDELINES


def set_rules(corpus: Corpus, user: User, *, second_opinion: bool, guidelines: str) -> None:
    guidelines = guidelines.replace("\r\n", "\n").strip()
    if len(guidelines) > LONGEST_GUIDELINES:
        raise UserError(f"Guidelines can have {LONGEST_GUIDELINES:,} characters at most.")
    with writing():
        if second_opinion != corpus.second_opinion:
            verb = "Required" if second_opinion else "Stopped requiring"
            log(user, f"{verb} a second opinion in {corpus.name}")
        if (guidelines or GUIDELINES) != guidelines_of(corpus):
            log(user, f"Changed the guidelines of {corpus.name} to:\n{guidelines or GUIDELINES}")
        corpus.second_opinion, corpus.guidelines = second_opinion, guidelines
        corpus.save(update_fields=["second_opinion", "guidelines"])
