"""Which pairs of ids are asked about."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.policy.duplicates import groups
from curation.policy.twins import Sketch, record_signs, stated_signs


def score(first, second, shared=0, genders=("male", "male")):
    """None where the pair is not asked about. Each speaker has 20 videos."""
    both = zip("ab", (first, second), genders, strict=True)
    sketches = {code: Sketch({name}, genders={gender}, videos=20) for code, name, gender in both}
    signs = stated_signs(sketches, [["a", "b"]] * shared)
    return sum(sign.points for sign in signs) if signs else None


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("Émile Brook, Jr.", "Emile Brook Jr.", 0),
        ("Park Min-seo", "Minseo Park", 0),
        ("Terence Ashcroft", "Terrence Ashcroft", 0),
        ("Dot Vane", "Dot-Marie Vane", 0),
        ("Katie Stow", "Katy Stow", 1),
        ("Michael Harrow", "Bear Harrow", 2),
        ("Zöe", "Zoe", 1),
        ("Captain Glim", "Tobias Wick", 3),
    ],
)
def test_these_are_asked_about(first, second, shared):
    assert score(first, second, shared)
    assert score(second, first, shared) == score(first, second, shared)


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("Anna", "Anna", 0),
        ("Katie Stow", "Katy Stow", 0),
        ("Anselm Brook", "Tobias Wick", 2),
        ("Anselm Brook", "Tobias Brook", 1),
        ("Study participant 12", "Study participant 21", 0),
        ("Study participant 12", "Study participant 13", 1),
        ("", "", 0),
    ],
)
def test_these_are_not(first, second, shared):
    assert score(first, second, shared) is None


def test_another_gender_rules_out_weak_signs_only_since_it_may_be_a_mislabel():
    differ = "male", "female"
    assert score("Evan Longmere", "Eva Longmere", 0, differ) is None
    assert score("Eva Longmere", "Eva Longmere", 0, differ)
    assert score("Captain Glim", "Eva Longmere", 12, differ)


def test_a_respelling_ranks_above_a_sibling_a_son_and_a_colleague():
    others = "Tobias Wick", "Tobiah Wick", "Tobias Wick Jr.", "Anselm Brook"
    same, respelt, son, colleague = (score("Tobias Wick", other, 8) for other in others)
    assert same > respelt > score("Tobias Wick", "Gideon Wick", 8) > colleague
    assert respelt > son


def test_placeholders_and_crowds_are_no_signs():
    sketches = {f"s{n}": Sketch({"Not Known"}, {"wikidata:Q1"}, videos=5) for n in range(30)}
    assert stated_signs(sketches, [list(sketches)] * 5) == []
    assert record_signs((1, code) for code in sketches) == []


def test_a_regular_cast_does_not_fill_the_queue():
    sketches = {f"s{n}": Sketch(videos=9) for n in range(8)}
    signs = stated_signs(sketches, [list(sketches)] * 9)
    assert max(Counter(code for sign in signs for code in sign[:2]).values()) == 4


@given(st.lists(st.sampled_from(list(combinations(range(7), 2))), max_size=8))
def test_groups_are_exactly_what_chains_of_pairs_reach(pairs):
    for start, group in groups(pairs).items():
        reached = {start}
        for _ in pairs:
            reached |= {each for pair in pairs if reached & set(pair) for each in pair}
        assert group == reached
