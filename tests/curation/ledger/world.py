"""A small corpus that is built from entries, and all that the ledger derives from it."""

import hashlib

from django.contrib.auth.models import User

from curation import models
from curation.entries import Appearance, Field, Person, SourceKind, SourceSpec
from curation.facts import Action
from curation.ledger import imports, leakage, mislabels, statistics
from curation.ledger.labels import catch_up
from curation.ledger.people import same_person
from curation.review import decisions
from curation.review.replies import Reply
from curation.values.dates import date_statement
from curation.values.genders import gender_statement


def person(name, gender="", born="", died="", code="", **rest):
    dates = (Field.BIRTH_DATE, born), (Field.DEATH_DATE, died)
    said = [date_statement(about, value) for about, value in dates if value]
    said += [gender_statement(gender)] if gender else []
    return Person(code or f"{name} {born}", name, said, code, **rest)


def appearing(code, *numbers):
    return [Appearance(code, video_id(number)) for number in numbers]


def video_id(number):
    return f"Vx{number:04d}-aBcD"


class World:
    def __init__(self, name="talks"):
        self.corpus = models.Corpus.objects.create(name=name, first_year=2005, last_year=2018)
        self.user = User.objects.get_or_create(username="carla", is_superuser=True)[0]

    def add(self, source, *entries, lag=False):
        """The source `corpus` is the corpus itself."""
        spec = SourceSpec(source, SourceKind.CORPUS if source == "corpus" else SourceKind.TABLE)
        about = {"name": source, "sha256": hashlib.sha256(repr(entries).encode()).hexdigest()}
        imports.add_whole(entries, source=spec, corpus=self.corpus, kind="test", **about)
        if not lag:
            self.catch_up()
        return self.corpus.imports.latest("pk")

    def catch_up(self):
        catch_up()
        self.corpus.refresh_from_db()

    def open(self, **filters):
        rows = models.Conflict.objects.filter(speaker__corpus=self.corpus, state="open", **filters)
        return list(rows.order_by("-priority", "speaker__code", "topic"))

    def decide(self, option, **filters):
        return self.reply(self.open(**filters)[0], Reply(Action.CHOOSE, option))

    def reply(self, conflict, reply):
        return decisions.decide(conflict, self.user, conflict.version, reply)

    def labels(self, field):
        rows = models.SpeakerLabel.objects.filter(speaker__corpus=self.corpus)
        return dict(rows.values_list("speaker__code", field))

    def derived(self):
        """Without primary keys, so that two worlds can be compared."""
        tables = {
            models.SpeakerLabel: "gender gender_tier birth_year birth_year_tier ages found_gender "
            "speaker__name speaker__subset",
            models.AgeLabel: "video__key age age_min age_max recording_year tier gap",
            models.Link: "record__source__name record__key state score reasons",
            models.Vote: "source field value verdict review",
            models.Pair: "other__code sign points",
            models.Conflict: "kind other__code video__key summary reopened priority fingerprint",
        }
        found = {}
        for model, fields in tables.items():
            rows = model.objects.filter(speaker__corpus=self.corpus)
            rows = rows.filter(state="open") if model is models.Conflict else rows
            found[model.__name__] = sorted(
                rows.values_list("speaker__code", *fields.split()), key=str
            )
        readers = same_person, statistics.overview, mislabels.figures, leakage.figures
        return found | {"figures": [read(self.corpus) for read in readers]}
