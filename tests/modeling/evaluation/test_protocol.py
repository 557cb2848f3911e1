from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import cross_val_score

from curation.errors import UserError
from modeling.evaluation import LeftOut, ProtocolSettings, plan
from modeling.evaluation.protocol import plan_training
from tests.modeling.evaluation.corpora import messy, speaker, tidy

AGE, GENDER = ProtocolSettings(task="age"), ProtocolSettings(task="gender")
CORPUS = tidy(10, "train") + tidy(6, "test")


def clips_each(utterances):
    return Counter(u.speaker for u in utterances)


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from(["age", "gender"]), st.booleans())
def test_the_protocol_holds_on_a_messy_corpus(seed, task, equal):
    corpus = messy(seed)
    chosen = ProtocolSettings(task=task, seed=seed, equal_training=equal)
    train, test, folds, left_out = plan(corpus, chosen)

    held_out = {u.person for u in corpus if u.side in ("test", "dev")}
    assert not held_out & {u.person for u in train}
    for scored in [test, *([train[row] for row in fold.validate] for fold in folds)]:
        assert {u.tier(task) for u in scored} <= {"stated", "corroborated", "reviewed"}
        assert len(set(clips_each(scored).values())) == 1
    for fit, validate in folds:
        assert not {train[row].person for row in fit} & {train[row].person for row in validate}
    for name, side in (("train", train), ("test", test)):
        labels = {(u.speaker, u.label(task)) for u in side}
        assert len(labels) == len(clips_each(side))
        if task == "gender":
            half = len(labels) / 2
            assert Counter(label for _, label in labels) == {"female": half, "male": half}
        given_side = [u for u in corpus if u.side == name]
        losses = [loss for loss in left_out if loss.side == name]
        assert len(side) + sum(loss.utterances for loss in losses) == len(given_side)
        assert len(labels) + sum(loss.speakers for loss in losses) == len(clips_each(given_side))


def test_a_plan_depends_on_the_seed_and_not_on_the_order():
    corpus = messy(1)
    first, reordered = plan(corpus, AGE), plan(corpus[::-1], AGE)

    assert (first.train, first.test) == (reordered.train, reordered.test)
    np.testing.assert_equal(first.folds, reordered.folds)
    assert plan(corpus, replace(AGE, seed=1)).test != first.test


def test_training_variants_share_one_test_set():
    corpus = messy(2)
    variant = plan(corpus, replace(AGE, equal_training=False, training_tiers=(), folds=3))

    assert variant.test == plan(corpus, AGE).test


def test_the_test_side_wins_a_person_on_both():
    result = plan(CORPUS + speaker("alias", 2, person="test0", side="train"), AGE)

    assert "alias" not in clips_each(result.train)
    assert "test0" in clips_each(result.test)
    assert result.left_out == [LeftOut("train", "may be a held-out person", 1, 2)]


@pytest.mark.parametrize("tier", ["matched", "title_only"])
def test_weak_labels_train_if_allowed_and_are_never_scored(tier):
    corpus = [
        *CORPUS,
        *speaker("a", 2, age_tier=tier, side="train"),
        *speaker("b", 2, age_tier=tier, side="test"),
    ]
    result = plan(corpus, AGE)
    validated = [result.train[row] for _, rows in result.folds for row in rows]

    assert clips_each(result.train).keys() - clips_each(validated).keys() == {"a"}
    assert result.left_out == [LeftOut("test", f"age is {tier}", 1, 2)]
    assert "a" not in clips_each(plan(corpus, replace(AGE, training_tiers=())).train)


def test_a_speakers_one_age_is_any_of_their_testable_ones():
    corpus = CORPUS + speaker("a", 2, age=25, age_tier="title_only", side="train")
    corpus += speaker("a", 2, age=30, side="train") + speaker("a", 2, age=35, side="train")

    def ages(**changes):
        return {u.age for u in plan(corpus, replace(AGE, **changes)).train if u.speaker == "a"}

    assert {tuple(ages(seed=seed)) for seed in range(12)} == {(30,), (35,)}
    assert ages(one_age=False, equal_training=False) == {25, 30, 35}


def test_the_unbalanced_variant_trains_on_every_utterance():
    corpus = CORPUS + speaker("a", 9, side="train") + speaker("b", 9, side="test")
    unbalanced = plan(corpus, replace(AGE, equal_training=False))

    assert clips_each(plan(corpus, AGE).train)["a"] == 2
    assert (clips_each(unbalanced.train)["a"], clips_each(unbalanced.test)["b"]) == (9, 2)


def test_one_speaker_with_one_clip_does_not_cut_everyone_to_one():
    corpus = tidy(10, "train", 4) + tidy(10, "test", 4)
    corpus += speaker("a", 1, side="train") + speaker("b", 1, side="test")
    result = plan(corpus, AGE)

    assert set(clips_each(result.train + result.test).values()) == {4}
    assert result.left_out == [LeftOut(s, "equal utterances", 1, 1) for s in ("train", "test")]
    train, _, folds, _ = plan(corpus, replace(AGE, equal_training=False))
    assert sum(len(fold.validate) for fold in folds) == len(train) - 1
    assert clips_each(plan_training(corpus, AGE).train) == clips_each(train)


def test_nobody_is_left_out_for_a_few_more_clips():
    corpus = tidy(10, "train", 4) + tidy(4, "test", 4) + speaker("a", 3, side="train")

    assert list(clips_each(plan(corpus, AGE).train).values()) == [3] * 11


def test_a_stated_number_of_utterances_leaves_out_those_with_fewer():
    corpus = tidy(10, "train", 4) + tidy(4, "test", 3) + speaker("a", 2, side="train")
    result = plan(corpus, replace(AGE, utterances=3))

    assert set(clips_each(result.train + result.test).values()) == {3}
    assert result.left_out == [LeftOut("train", "equal utterances", 1, 12)]


def test_other_genders_are_counted_out_of_the_classifier_and_kept_for_age():
    corpus = CORPUS + speaker("a", 2, gender="non-binary", side="test")

    assert plan(corpus, GENDER).left_out == [LeftOut("test", "neither female nor male", 1, 2)]
    assert "a" in clips_each(plan(corpus, AGE).test)


def test_genders_are_balanced_in_each_fold_unless_switched_off():
    corpus = CORPUS + speaker("a", 2, side="train")
    result = plan(corpus, GENDER)

    for _, validate in result.folds:
        assert Counter(result.train[row].gender for row in validate) == {"female": 2, "male": 2}
    assert plan(corpus, replace(GENDER, balance_genders=False)).left_out == []


def test_one_gender_may_be_studied_alone():
    result = plan(CORPUS, replace(AGE, only_gender="male"))

    assert {u.gender for u in result.train + result.test} == {"male"}


def test_folds_serve_scikit_learn():
    train, _, folds, _ = plan(CORPUS, AGE)
    ages = [u.age for u in train]
    scores = cross_val_score(DummyRegressor(), ages, ages, cv=folds, scoring="neg_max_error")

    assert len(scores) == 5


@pytest.mark.parametrize(
    ("corpus", "chosen", "message"),
    [
        (tidy(10, "train"), AGE, "no speaker with audio on its test side"),
        (tidy(2, "train") + tidy(4, "test"), AGE, "needs 3 training speakers .* there are 2"),
        (tidy(3, "train") + tidy(4, "test"), replace(GENDER, balance_genders=False), "two male"),
        (tidy(10, "train") + tidy(1, "test"), GENDER, "test side is female"),
        ([replace(u, age=None) for u in CORPUS], AGE, r"train side \(no age: 10\)"),
        (CORPUS, replace(AGE, utterances=999), "has 999 utterances. Lower protocol.utterances"),
    ],
)
def test_too_few_speakers_are_explained(corpus, chosen, message):
    with pytest.raises(UserError, match=message):
        plan(corpus, chosen)


@pytest.mark.parametrize(
    "change",
    [
        {"task": "accent"},
        {"folds": 1},
        {"utterances": 0},
        {"only_gender": "male"},
        {"training_tiers": ("guessed",)},
    ],
)
def test_an_impossible_setting_is_named(change):
    with pytest.raises(UserError, match=next(iter(change))):
        replace(GENDER, **change)


def test_with_fewer_speakers_than_folds_each_is_a_fold():
    train, _, folds, _ = plan(tidy(5, "train") + tidy(4, "test"), GENDER)
    assert [len({train[row].speaker for row in fold.validate}) for fold in folds] == [1] * 4
