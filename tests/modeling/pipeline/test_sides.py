from dataclasses import replace
from pathlib import Path

import pytest

from curation.errors import UserError
from modeling.pipeline.sides import arrange
from modeling.pipeline.voices import Holdings
from modeling.recipes.protocol import Protocol
from tests.modeling.small import SPEAKERS, holdings

OWN, OTHER = holdings(Path()), holdings(Path(), "other")
SIDES = OWN.splits["default"]
TRAIN, TEST = ({s for s, side in SIDES.items() if side == wanted} for wanted in ("train", "test"))


def arranged(own=OWN, task="age", **protocol):
    found = arrange(task, Protocol(**protocol), 0, "small", {"small": own, "other": OTHER})
    groups = found.lesson.pool, found.lesson.train, found.test
    return [{voice.speaker for voice in voices} for voices in groups]


def changed(speakers, **fields):
    return OWN._replace(
        voices=[replace(v, **fields) if v.speaker in speakers else v for v in OWN.voices]
    )


def test_the_corpus_own_split_is_the_default():
    assert arranged() == [TRAIN, TRAIN, TEST]


def test_without_one_a_split_is_drawn():
    pool, train, test = arranged(Holdings(OWN.voices, {}))
    assert (len(train), len(test), pool) == (18, 12, train)
    assert arranged(split="drawn") == [pool, train, test]
    assert test != TEST


def test_each_task_takes_the_published_split_that_is_named_for_it():
    swapped = {s: "dev" if side == "test" else "test" for s, side in SIDES.items()}
    own = Holdings(OWN.voices, {"age": SIDES, "gender": swapped})
    assert arranged(own)[2] == TEST
    assert arranged(own, "gender")[2] == TRAIN
    assert arranged(own, split="gender") == [TEST, TEST, TRAIN]
    with pytest.raises(UserError, match="Choose from: age, gender, drawn"):
        arranged(own, split="ages")
    with pytest.raises(UserError, match="several splits"):
        arranged(Holdings(OWN.voices, {"one": SIDES, "two": swapped}))


def test_the_releases_drawn_split_serves_unless_a_share_is_asked_for():
    own = Holdings(OWN.voices, {"drawn": SIDES})
    assert arranged(own)[2] == TEST
    assert len(arranged(own, test_share=0.2)[2]) == 6


def test_a_split_that_names_each_speakers_age_is_kept_to():
    voices = [replace(v, age=v.age + v.id.endswith("b")) for v in OWN.voices]
    ages = {v.speaker: v.age for v in voices if v.id.endswith("b")}
    own = Holdings(voices, {"age": SIDES}, {"age": ages})
    found = arrange("age", Protocol(), 0, "small", {"small": own})
    assert {voice.id[-1] for voice in found.lesson.train + found.test} == {"b"}


def test_a_test_persons_other_id_trains_nothing():
    pool, train, test = arranged(changed({"small/s00"}, person="small/s03"))
    assert (pool, train, test) == (TRAIN - {"small/s00"}, TRAIN - {"small/s00"}, TEST)


def test_the_extractor_may_learn_from_another_subset():
    apart = {f"small/{code}" for code, *_ in SPEAKERS[:10]}
    own = changed(apart, subset="VoxCeleb1 dev")
    pool, train, test = arranged(own, split="drawn", extractor={"subset": "VoxCeleb1"})
    assert pool == apart
    assert train | test == set(SIDES) - apart
    assert arranged(own, extractor={"subset": "VoxCeleb1"}) == [apart & TRAIN, TRAIN, TEST]
    with pytest.raises(UserError, match="Subsets: VoxCeleb1 dev"):
        arranged(own, extractor={"subset": "VoxCeleb2"})


def test_the_extractor_may_learn_from_unlabelled_speakers_or_another_corpus():
    own = changed({"small/s00", "small/s03"}, age=None)
    assert arranged(own, extractor={"unlabelled": True})[0] == {"small/s00"}
    assert arranged(extractor={"corpus": "other"}) == [set(OTHER.splits["default"]), TRAIN, TEST]


def test_one_gender_narrows_the_extractor_too():
    men = {voice.speaker for voice in OWN.voices if voice.gender == "male"}
    assert arranged(only_gender="male") == [TRAIN & men, TRAIN & men, TEST & men]


def test_another_corpus_may_be_the_test_set_and_then_trains_no_extractor():
    assert arranged(test_corpus="other") == [set(SIDES), set(SIDES), set(OTHER.splits["default"])]
    with pytest.raises(UserError, match="No speaker outside the test set"):
        arranged(test_corpus="other", extractor={"corpus": "other"})
