"""Duplicate speakers, from the first sign to shared labels."""

import pytest

from curation.db import snapshot
from curation.entries import Field, Video
from curation.facts import Action, Subject
from curation.ledger import imports
from curation.ledger.dossiers import Dossiers
from curation.ledger.people import affected_by, same_person
from curation.policy.default import apply_default
from curation.review import corrections, decisions
from curation.review.replies import Reply
from curation.values.dates import date_statement
from tests.curation.ledger.world import World, appearing, person, video_id

TOGETHER, APART = {"a": "a", "b": "a"}, {"a": "a", "b": "b"}


@pytest.fixture
def world(db):
    """Two ids with four videos in common. Only `b` bears the name that tables know."""
    world = World()
    world.add(
        "corpus",
        person("Captain Glim", "m", code="a"),
        person("Tobias Wick", "m", code="b"),
        *appearing("a", 1, 2, 3, 4, 5),
        *appearing("b", 1, 2, 3, 4, 6),
    )
    dated = Video(video_id(5), statements=[date_statement(Field.RECORDING_DATE, "2010")])
    world.add("almanac", person("Tobias Wick", "male", "1970"), dated)
    return world


def test_a_suspected_pair_is_kept_together_and_shares_nothing(world):
    assert [conflict.speakers for conflict in world.open()] == [["a", "b"]]
    assert same_person(world.corpus) == TOGETHER
    assert world.labels("birth_year") == {"a": None, "b": 1970}


def test_a_confirmed_pair_keeps_both_ids_and_shares_its_labels(world):
    world.decide("same")
    assert world.labels("birth_year") == {"a": 1970, "b": 1970}
    assert world.labels("ages") == {"a": 1, "b": 0}
    assert (world.open(), same_person(world.corpus)) == ([], TOGETHER)


def test_an_undo_takes_the_shared_labels_from_both(world):
    world.add("register", person("Captain Glim", "female"))
    before = world.derived()
    decision = world.decide("same", kind="duplicate")
    assert affected_by(decision.conflict) == {
        world.corpus: {s.pk for s in world.corpus.speakers.all()}
    }
    assert world.labels("gender") == {"a": "", "b": ""}
    decisions.undo(decision, world.user)
    assert world.derived() == before


def test_a_disagreement_within_a_pair_is_a_conflict_and_one_answer_settles_it(world):
    world.add("register", person("Captain Glim", born="1966"))
    world.decide("same")
    assert world.labels("birth_year") == {"a": None, "b": None}
    assert [conflict.kind for conflict in world.open()] == ["birth_year"] * 2
    world.decide("1970", speaker__code="b")
    assert (world.labels("birth_year"), world.open()) == ({"a": 1970, "b": 1970}, [])
    assert set(world.labels("birth_year_tier").values()) == {"reviewed"}


def test_a_record_that_is_ruled_out_for_one_id_is_ruled_out_for_both(world):
    world.add("register", person("Captain Glim", born="1966"))
    world.decide("same")
    wrong = Reply(Action.WRONG_PERSON, records=("register|Captain Glim 1966",))
    world.reply(world.open(speaker__code="b")[0], wrong)
    assert (world.labels("birth_year"), world.open()) == ({"a": 1970, "b": 1970}, [])


def test_two_earlier_decisions_that_disagree_are_a_conflict(world):
    for speaker, year in zip(world.corpus.speakers.order_by("code"), ("1968", "1969"), strict=True):
        reply = Reply(Action.CHOOSE, subject=Subject.BIRTH_YEAR, value=year, citation="A memoir")
        corrections.correct(speaker, world.user, corrections.version_of(speaker), reply)
    assert world.labels("birth_year") == {"a": 1968, "b": 1969}
    world.decide("same")
    assert world.labels("birth_year") == {"a": None, "b": None}
    world.decide("1968")
    assert world.labels("birth_year") == {"a": 1968, "b": 1968}


def test_later_evidence_on_one_id_reaches_the_other(world):
    world.decide("same")
    world.add("register", person("Tobias Wick", born="1970"))
    assert world.labels("birth_year_tier") == {"a": "corroborated", "b": "corroborated"}


def test_a_role_gets_the_actors_birth_year_and_never_the_characters(world):
    world.add("register", person("Captain Glim", born="1966"))
    world.decide("first_is_role")
    assert (world.labels("birth_year"), world.open()) == ({"a": 1970, "b": 1970}, [])
    speakers = world.corpus.speakers.order_by("code")
    assert [apply_default(Dossiers(world.corpus).one(s)).role for s in speakers] == [True, False]


def test_different_people_are_parted_until_a_new_kind_of_sign_appears(world):
    world.decide("different")
    world.add("corpus", *appearing("b", 5))
    assert (world.open(), same_person(world.corpus)) == ([], APART)
    world.add("register", person("Tobias Wick", born="1970", aliases=("Captain Glim",)))
    assert [conflict.reopened for conflict in world.open()] == [True]
    assert same_person(world.corpus) == TOGETHER


def test_cannot_tell_closes_the_question_and_keeps_them_together(world):
    world.reply(world.open()[0], Reply(Action.CANNOT_TELL))
    assert (world.open(), same_person(world.corpus)) == ([], TOGETHER)


def test_a_decision_outlasts_the_signs_and_chains_to_a_third_id(world):
    listing = world.add("corpus", person("Tobias Wick", code="c"))
    assert [conflict.speakers for conflict in world.open()] == [["b", "c"], ["a", "b"]]
    world.decide("same")
    world.decide("same")
    world.add("corpus", person("Someone Else", code="c"))
    imports.withdraw(listing)
    world.catch_up()
    assert same_person(world.corpus) == dict.fromkeys("abc", "a")
    assert world.labels("birth_year") == dict.fromkeys("abc", 1970)


def test_decisions_that_contradict_each_other_are_asked_again(world):
    world.add("corpus", person("Tobias Wick", code="c"), *appearing("c", 1, 2, 3))
    world.decide("different", speaker__code="a", other__code="c")
    world.decide("same")
    world.decide("same")
    assert [(each.speakers, each.reopened) for each in world.open()] == [(["a", "c"], True)]


@pytest.mark.django_db(transaction=True)
def test_who_is_who_is_right_in_a_snapshot_while_the_labels_lag():
    world = World()
    names = "Ada Quill", "Lady Nib", "Tobias Wick", "Wick Tobias"
    world.add(
        "corpus", *(person(name, code=code) for name, code in zip(names, "abc", strict=False))
    )
    world.add("almanac", person(names[0], born="1970", aliases=(names[1],)), lag=True)
    world.add("corpus", person(names[3], code="d"), lag=True)
    with snapshot():
        assert same_person(world.corpus) == {"a": "a", "b": "a", "c": "c", "d": "c"}
