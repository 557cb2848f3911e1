"""Labels that are kept up step by step are those that a rebuild gives."""

import random
from contextlib import suppress

import pytest

from curation import models
from curation.entries import Appearance, Field, Side, Statement, Video, VoiceFlag
from curation.errors import StalePage
from curation.facts import Action
from curation.ledger import imports
from curation.ledger.labels import DERIVED
from curation.ledger.people import same_person
from curation.review import decisions
from curation.review.cases import case_of
from curation.review.replies import Reply, suspects
from curation.values.dates import date_statement
from tests.curation.ledger.world import World, appearing, person, video_id

NAMES = "Ada Quill", "Quill Ada", "Ada B. Quill", "Tobias Wick", "Tobiah Wick", "Lady Nib"
CODES = "abcdef"

pytestmark = pytest.mark.django_db


def files(rng):
    """Few names, ids and videos, so that nearly everything bears on something else."""

    def someone(**rest):
        ids = tuple(
            rng.sample(["wikidata:Q1", "wikidata:Q2", "google:/m/1"], rng.choice([0, 0, 1, 2]))
        )
        born = rng.choice(["", "1970", "1970-06-15", "1971", "1930"])
        gender, died = rng.choice(["", "female", "male"]), rng.choice(["", "", "1999"])
        return person(rng.choice(NAMES), gender, born, died, ids=ids, **rest)

    def dated():
        about = rng.choice([Field.RECORDING_DATE, Field.UPLOAD_DATE])
        said = date_statement(about, rng.choice(["1971", "2008", "2012-06-20"]))
        return Video(video_id(rng.randrange(6)), title="Interview 2012", statements=[said])

    def listed(code):
        subset = rng.choice(["One dev", "One test", "Two dev"])
        return person(rng.choice(NAMES), rng.choice("fm"), code=code, subset=subset)

    def aliased():
        return someone(aliases=tuple(rng.sample(NAMES, rng.choice([0, 0, 1]))))

    age = Statement(Field.AGE, "38", "38")
    return [
        ("corpus", *map(listed, CODES[:3])),
        ("corpus", *map(listed, CODES[2:])),
        ("corpus", *(e for code in CODES for e in appearing(code, *rng.sample(range(6), 3)))),
        ("corpus", *(Side("age", code, rng.choice(["train", "test"])) for code in CODES)),
        ("study", someone(code=rng.choice(CODES)), Appearance(rng.choice(CODES), video_id(1), age)),
        ("almanac", aliased(), aliased(), aliased()),
        ("register", aliased(), aliased(), dated()),
        ("youtube", dated(), dated(), dated()),
        ("model", VoiceFlag(rng.choice(CODES), "male", 0.9)),
    ]


def any_reply(conflict, rng):
    question = case_of(conflict).question
    replies = [Reply(Action.CHOOSE, option.value) for option in question.options]
    wrong = [Reply(Action.WRONG_PERSON, records=(each,)) for each in suspects(question)[:1]]
    return rng.choice([*replies, *replies[:1], *wrong, Reply(Action.CANNOT_TELL)])


def rebuilt(world):
    for model in (*DERIVED, models.Pair, models.Tally, models.Survey):
        model.objects.all().delete()
    models.Conflict.objects.filter(decisions=None).delete()
    models.Speaker.objects.update(stale=True, name="", subset="")
    world.catch_up()
    return world.derived()


@pytest.mark.parametrize("seed", range(8))
def test_any_history_ends_in_the_labels_of_a_rebuild(seed):
    rng, world = random.Random(seed), World()
    waiting = rng.sample(files(rng), 9)
    for step in range(1, 25):
        move = rng.choice(["import"] * 3 * bool(waiting) + ["flip", "undo", "decide", "decide"])
        if move == "import" or step == 1:
            world.add(*waiting.pop(), lag=True)
        elif move == "flip":
            imported = rng.choice(world.corpus.imports.order_by("pk"))
            (imports.withdraw if imported.state == "active" else imports.show)(imported)
        elif move == "decide" and world.open():
            conflict = rng.choice(world.open())
            if conflict.speaker.listed and case_of(conflict).question:
                with suppress(StalePage):
                    world.reply(conflict, any_reply(conflict, rng))
        elif move == "undo" and (latest := models.Decision.standing().last()):
            decisions.undo(latest, world.user)
        if step % 4 and rng.random() < 0.4:
            continue  # The next move meets labels that lag.
        lagging = same_person(world.corpus)
        world.catch_up()
        assert lagging == same_person(world.corpus)
        if step % 4 == 0:
            assert world.derived() == rebuilt(world)


@pytest.mark.parametrize("seed", range(4))
def test_neither_the_order_of_imports_nor_a_withdrawn_one_leaves_a_trace(seed):
    rng = random.Random(seed)
    given, first, second = files(rng), World("first"), World("second")
    for each in given:
        first.add(*each, lag=True)
    extra = second.add(*files(rng)[5])
    for each in rng.sample(given, len(given)):
        second.add(*each)
    imports.withdraw(extra)
    for world in (first, second):
        world.catch_up()
    assert first.derived() == second.derived()
    assert first.open()


def test_importing_a_file_again_changes_nothing(command, tmp_path):
    path = tmp_path / "speakers.csv"
    path.write_text("speaker_id,name,gender\ns1,Ada Quill,f\ns2,Quill Ada,f\n")

    def ingested():
        command("ingest", path, "--corpus", "talks")
        stored = models.Import, models.Claim, models.Conflict, models.SpeakerLabel
        return [list(model.objects.values()) for model in stored]

    first = ingested()
    assert all(first)
    assert ingested() == first


def test_relabelling_leaves_corrections_and_audits_alone():
    world = World()
    world.add("corpus", person("Ada Quill", "f", code="a"))
    for kind in ("correction", "audit"):
        conflict = world.corpus.speakers.get().conflicts.create(
            corpus=world.corpus, kind=kind, topic=f"{kind}:gender:1"
        )
        conflict.decisions.create(corpus=world.corpus, action="choose", binding=False)
    before = list(models.Conflict.objects.values())
    world.add("almanac", person("Ada Quill", "female"))
    assert list(models.Conflict.objects.values()) == before
