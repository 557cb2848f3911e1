import pytest

from curation.values.countries import country_statements


def codes(raw):
    return [statement.value for statement in country_statements(raw)]


@pytest.mark.parametrize(
    ("raw", "code"),
    [
        ("USA", "US"),
        ("U.S.", "US"),
        ("american", "US"),
        ("UK", "GB"),
        ("Scotland", "GB"),
        ("The-United-Kingdom-1", "GB"),
        ("South Korea", "KR"),
        ("Korea, Republic of", "KR"),
        ("Kingdom-of-the-Netherlands", "NL"),
        ("Turkey-country", "TR"),
        ("Bosnia and Herzegovina", "BA"),
        ("Côte d'Ivoire", "CI"),
        ("Niger", "NE"),
        ("Nigerian", "NG"),
        ("de", "DE"),
        ("http://dbpedia.org/resource/Georgia_(country)", "GE"),
    ],
)
def test_a_spelling_gives_its_code(raw, code):
    assert [statement[:3] for statement in country_statements(raw)] == [("nationality", raw, code)]


@pytest.mark.parametrize(
    "raw",
    [
        "German Democratic Republic",
        "Soviet-Union-1",
        "Serbia and Montenegro",
        "Korea",
        "Congolese",
        "Congo, Dem. Rep.",
        "Georgia (U.S. state)",
        "Germny",
        "?",
    ],
)
def test_former_states_and_unclear_names_are_kept_raw(raw):
    assert [(each.raw, each.value) for each in country_statements(raw)] == [(raw, "")]


@pytest.mark.parametrize("separator", ["|", "; ", "/", ", "])
def test_each_listed_country_is_claimed_once(separator):
    assert codes(separator.join(["France", "Canadian", "FR"])) == ["FR", "CA"]


def test_a_former_state_does_not_hide_the_country_beside_it():
    assert codes("Soviet Union|Latvia") == ["", "LV"]
