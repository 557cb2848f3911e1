import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.values.names import Likeness, display_name, likeness, name_key, split_qualifier
from tests.curation.values.seeded import seeded

WORDS = st.lists(st.text("abcdéø", min_size=1, max_size=5), min_size=2, max_size=4)


def test_a_display_name_has_no_escapes_or_underscores():
    assert display_name("Zo%C3%AB__Marsh_") == "Zoë Marsh"


def test_only_a_final_bracket_is_a_qualifier():
    assert split_qualifier("Zoë Marsh (poet)") == ("Zoë Marsh", "poet")
    assert split_qualifier("Zoë (Zo) Marsh") == ("Zoë (Zo) Marsh", "")


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Zoe Marsh", "Zoë Marsh (poet)", Likeness.SAME),
        ("Finn ODarrow", "Finn O’Darrow", Likeness.SAME),
        ("Min-ru Baek", "Baek Minru", Likeness.REORDERED),
        ("Marsh, Zoë", "Zoë Marsh", Likeness.REORDERED),
        ("Zoe Marsh", "Zoe Harms", None),
    ],
)
def test_likeness_ignores_spelling_but_not_letters(first, second, expected):
    assert likeness(first, second) == expected
    assert name_key(first) == name_key(second)


@seeded
@given(WORDS)
def test_a_reversed_name_is_found_and_alike(parts):
    first, second = " ".join(parts), " ".join(reversed(parts))
    assert name_key(first) == name_key(second)
    assert likeness(first, second)


@seeded
@given(st.text(), st.text())
def test_alike_names_always_share_a_key(first, second):
    assert not likeness(first, second) or name_key(first) == name_key(second)


@seeded
@given(st.lists(st.sampled_from([*"aZ é_()'%\0\t😀", "%00", "%ff", "%ED%A0%80"])).map("".join))
def test_any_text_gives_a_name_that_can_be_stored_and_found(text):
    name = display_name(text)
    assert b"\0" not in name.encode()
    assert name == name.strip()
    assert not name_key(name) or likeness(name, name) == Likeness.SAME
