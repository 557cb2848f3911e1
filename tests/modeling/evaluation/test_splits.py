from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curation.errors import UserError
from modeling.evaluation import draw_folds, draw_split, fittable
from tests.modeling.evaluation.corpora import messy, speaker, tidy


def on_test_side(utterances):
    return {u.speaker for u in utterances if u.side == "test"}


def test_a_drawn_split_is_sixty_forty_and_alike_in_gender_and_age():
    split = draw_split(tidy(100, "train", clips=1))
    test = [u for u in split if u.side == "test"]

    assert Counter(u.side for u in split) == {"train": 60, "test": 40}
    assert Counter(u.gender for u in test) == {"female": 20, "male": 20}
    assert np.mean([u.age for u in test]) == pytest.approx(69.5, abs=2)


def test_a_split_depends_on_the_seed_and_not_on_the_order():
    utterances = messy(0)
    first = on_test_side(draw_split(utterances, seed=1))

    assert on_test_side(draw_split(utterances[::-1], seed=1)) == first
    assert on_test_side(draw_split(utterances, seed=2)) != first


@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_a_person_has_one_side_and_one_fold(seed):
    split = draw_split(messy(seed), seed=seed)
    folds = draw_folds(split, "age", seed=seed)
    places = {(u.person, u.side, fold) for u, fold in zip(split, folds, strict=True)}

    assert len(places) == len({u.person for u in split})
    assert np.ptp(np.bincount([fold for _, _, fold in places])) <= 1


def test_speakers_who_cannot_be_tested_all_train():
    weak = [
        u for n in range(9) for u in speaker(f"w{n}", age_tier="title_only", gender_tier="matched")
    ]
    tested = on_test_side(
        draw_split(tidy(10, "train") + weak + speaker("x", age=None, gender=None))
    )

    assert len(tested) == 4
    assert all(name.startswith("train") for name in tested)


def test_an_extractor_may_see_anyone_but_held_out_persons():
    utterances = [
        *speaker("trains", side="train"),
        *speaker("unlabelled", age=None, gender=None),
        *speaker("tested", side="test"),
        *speaker("alias", person="tested", side="train"),
        *speaker("alias outside the split", person="tested"),
        *speaker("tuned", side="dev"),
    ]

    assert [u.speaker for u in fittable(utterances)] == ["trains", "unlabelled"]


@pytest.mark.parametrize("share", [0, 1, 40])
def test_a_share_must_leave_both_sides(share):
    with pytest.raises(UserError, match="between 0 and 1"):
        draw_split(tidy(10, "train"), test_share=share)
