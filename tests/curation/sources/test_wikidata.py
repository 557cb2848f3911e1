from dataclasses import replace

import pytest

from curation.entries import DOUBTFUL_DAY, Field, Person, Statement
from curation.sources import SERVICES, Refused, TryAgain
from tests.curation.sources.reading import said, values
from tests.standins import CONTACT, Claim, Human, World
from tests.standins.server import json_answer
from tests.standins.world import UNKNOWN


@pytest.fixture
def ada(fetch):
    def ada(**facts):
        (person,) = fetch("wikidata", ["Ada Vale"], [Human("Ada Vale", **facts)])
        return person

    return ada


def test_an_item_becomes_a_record(ada):
    person = ada(
        qid="Q7",
        gender="female",
        born="1978-11-26",
        died="2020-02-03",
        countries="Italy",
        occupations=("actor", "presenter"),
        description="Italian actor",
        aliases=("Ada M. Vale",),
        picture="Ada Vale.jpg",
        sitelinks=12,
        google="/m/0ada",
        title="Ada Vale (actor)",
    )
    assert person == Person(
        key="Q7",
        name="Ada Vale",
        statements=[
            Statement(Field.BIRTH_DATE, "1978-11-26T00:00:00Z", "1978-11-26", "day"),
            Statement(Field.DEATH_DATE, "2020-02-03T00:00:00Z", "2020-02-03", "day"),
            Statement(Field.GENDER, "female", "female"),
            Statement(Field.NATIONALITY, "Italy", "IT"),
        ],
        aliases=("Ada M. Vale",),
        ids=("google:/m/0ada", "wikidata:Q7", "wikipedia:Ada Vale (actor)"),
        description="Italian actor; presenter",
        url="https://www.wikidata.org/wiki/Q7",
        picture="https://commons.wikimedia.org/wiki/Special:FilePath/Ada%20Vale.jpg?width=300",
        sitelinks=12,
    )


def test_every_human_namesake_is_a_candidate_and_needs_no_search(fetch, stand_ins):
    people = [
        Human("Ada Vale", qid="Q1"),
        Human("Ada Vale", qid="Q2", language="mul"),
        Human("Adelaide Vale", qid="Q3", aliases=("Ada Vale",)),
        Human("Adeline Vale", qid="Q4", aliases=("Ada Vale",), language="mul"),
        Human("Ada Vale", qid="Q5000", human=False),
    ]
    assert [one.key for one in fetch("wikidata", ["Ada Vale"], people)] == ["Q1", "Q2", "Q3", "Q4"]
    assert [request.path for request in stand_ins.requests["wikidata"]] == ["/sparql"] * 2


@pytest.mark.parametrize(
    ("born", "expected"),
    [
        ("1952", [("1952-01-01T00:00:00Z (year)", "1952", "year")]),
        ("1952-03", [("1952-03-01T00:00:00Z (month)", "1952-03", "month")]),
        ("1952-01-01", [("1952-01-01T00:00:00Z", "1952-01-01", DOUBTFUL_DAY)]),
        ("-384", [("-0384-01-01T00:00:00Z (year)", "-0384", "year")]),
        (Claim("1950", precision=8), [("1950-01-01T00:00:00Z (decade)", "", "")]),
        (UNKNOWN, [("unknown value", "", "")]),
    ],
)
def test_a_date_is_no_finer_than_its_precision(ada, born, expected):
    assert said(ada(born=born), Field.BIRTH_DATE) == expected


@pytest.mark.parametrize(
    ("born", "expected"),
    [
        (["1970", Claim("1971", "preferred")], ["1971"]),
        (["1970", Claim("1971", "deprecated")], ["1970"]),
        (["1970", "1971"], ["1970", "1971"]),
        ([Claim("1971", "deprecated")], []),
        (["1970", Claim(UNKNOWN, "preferred")], [""]),
    ],
)
def test_only_the_best_rank_counts(ada, born, expected):
    assert values(ada(born=born), Field.BIRTH_DATE) == expected


def test_every_gender_is_a_claim_that_keeps_its_term(ada):
    person = ada(gender=["trans woman", "agender", UNKNOWN, Claim("male", "deprecated")])
    assert said(person, Field.GENDER) == [
        ("agender", "non-binary", ""),
        ("trans woman", "female", ""),
        ("unknown value", "", ""),
    ]


def test_a_state_without_a_code_is_kept_raw(ada):
    person = ada(countries=["France", "Duchy of Modena"])
    assert said(person, Field.NATIONALITY) == [("Duchy of Modena", "", ""), ("France", "FR", "")]


def test_only_missing_names_are_searched(ask, stand_ins):
    stand_ins.load(World([Human("Ada O'Vale", qid="Q7")]))
    reply = ask("wikidata", ["Ada OVale", "Bo Reed"])
    assert reply.follow_ups == [("items", "Q7"), ("search", "Bo Reed")]


def test_a_search_finds_humans_under_a_name_in_any_language(fetch):
    people = [
        Human("Zoë Marš", qid="Q1", human=False, sitelinks=9),
        Human("Zoë Marš", qid="Q2", language="cs"),
    ]
    (person,) = fetch("wikidata", ["Zoe Mars"], people)
    assert (person.key, person.name) == ("Q2", "Zoë Marš")
    assert (person.searched, person.rank) == ("Zoe Mars", 2)


def test_a_longer_name_is_found_but_not_taken_for_the_searched_one(fetch):
    (person,) = fetch("wikidata", ["Ada Vale"], [Human("Ada Valeri")])
    assert (person.name, person.searched, person.rank) == ("Ada Valeri", "", None)


def test_a_pasted_id_of_a_merged_item_leads_to_its_successor(ask, stand_ins):
    stand_ins.load(World([Human("Ada Vale", qid="Q7", merged_qids=("Q8",))]))
    reply = ask("wikidata", ["https://www.wikidata.org/wiki/Q8"], "items")
    assert reply == ([], [("items", "Q7")])


@pytest.mark.parametrize("pasted", ["Q1 } DROP ALL", "Ada", "[]", "[1]", "["])
def test_anything_but_an_id_is_refused_unsent(ask, stand_ins, pasted):
    with pytest.raises(Refused, match="not a Wikidata id"):
        ask("wikidata", [pasted], "items")
    assert not stand_ins.requests["wikidata"]


def test_requests_name_the_operator(ask, stand_ins):
    ask("wikidata")
    ask("wikidata", step="search")
    assert [CONTACT in one.headers["User-Agent"] for one in stand_ins.requests["wikidata"]] == [
        True,
        True,
    ]


def test_nothing_is_sent_without_a_contact(stand_ins):
    with pytest.raises(Refused, match="contact"):
        SERVICES["wikidata"].check(replace(stand_ins.access("wikidata"), contact=" "))
    assert not stand_ins.requests["wikidata"]


def test_any_contact_fits_in_a_header(stand_ins):
    access = replace(stand_ins.access("wikidata"), contact="Łucja\r\nX: l@example.org")
    SERVICES["wikidata"].ask(access, "names", ["Ada Vale"])
    (request,) = stand_ins.requests["wikidata"]
    assert request.headers["User-Agent"].endswith("(Lucja X: l@example.org)")


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        ({"error": {"code": "ratelimited"}}, TryAgain),
        ({"error": {"code": "badvalue", "info": "No such language."}}, Refused),
        ({"search": {}}, TryAgain),
        ({"search": [{"id": "Q1"}]}, TryAgain),
    ],
)
def test_a_failed_search_is_not_an_empty_one(ask, reply, error):
    with pytest.raises(error):
        ask("wikidata", step="search", reply=json_answer(reply))
