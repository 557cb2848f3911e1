import pytest

from curation.entries import Field, Person, Statement
from curation.sources import TryAgain
from tests.curation.sources.reading import said, values
from tests.standins import Human, World
from tests.standins.server import json_answer


@pytest.fixture
def ada(fetch):
    def ada(properties):
        (person,) = fetch("dbpedia", ["Ada Vale"], [Human("Ada Vale", dbpedia=properties)])
        return person

    return ada


@pytest.mark.parametrize("typed_literals", [False, True])
def test_a_resource_becomes_a_record(fetch, stand_ins, monkeypatch, typed_literals):
    monkeypatch.setattr(stand_ins.servers["dbpedia"].app, "typed_literals", typed_literals)
    human = Human(
        "Zoë Vale",
        born="1978-11-26",
        qid="Q7",
        title="Zoë Vale (actor)",
        redirects=("Zoe Vale",),
        description="Italian actor",
        picture="Zoe.jpg",
    )
    assert fetch("dbpedia", ["Zoe Vale"], [human]) == [
        Person(
            key="Zoë Vale (actor)",
            name="Zoë Vale",
            statements=[Statement(Field.BIRTH_DATE, "1978-11-26", "1978-11-26", "day")],
            aliases=("Zoe Vale",),
            ids=("wikidata:Q7", "wikipedia:Zoë Vale (actor)"),
            description="Italian actor",
            url="https://dbpedia.org/page/Zo%C3%AB_Vale_(actor)",
            picture="https://commons.wikimedia.org/wiki/Special:FilePath/Zoe.jpg?width=300",
        )
    ]


@pytest.mark.parametrize("first", ["Ada Vale", "Ada Vale (poet)"])
def test_disambiguation_pages_lead_to_every_human_namesake(fetch, first):
    people = [
        Human("Ada Vale", title=first),
        Human("Ada Vale", title="Ada Vale (skier)"),
        Human("Ada Vale", title="Ada Vale (band)", human=False),
    ]
    found = fetch("dbpedia", ["Ada Vale"], people)
    assert {person.key for person in found} == {first, "Ada Vale (skier)"}
    assert "skier" in {person.description for person in found}


def test_a_listed_person_of_another_name_is_no_candidate(fetch):
    listing = {"dbo:wikiPageDisambiguates": ["dbr:Bo_Vale", "dbr:Vale_(singer)"]}
    people = [
        Human("Vale", title="Vale (name)", redirects=("Vale",), human=False, dbpedia=listing),
        Human("Bo Vale"),
        Human("Vale", title="Vale (singer)"),
    ]
    assert [person.key for person in fetch("dbpedia", ["Vale"], people)] == ["Vale (singer)"]


@pytest.mark.parametrize(
    ("dates", "years", "expected"),
    [
        (["1983-12-2"], [], ["1983-12-02"]),
        (["1983-12-2", "1983-12-02"], ["1983"], ["1983-12-02"]),
        (["1983-12-02", "1984-12-02"], [], ["1983-12-02", "1984-12-02"]),
        (["1983-12-02"], ["1999"], ["1983-12-02", "1999"]),
        (["--10-26"], ["1983"], ["", "1983"]),
        ([], ["1983-01-01T00:00:00+02:00"], ["1983"]),
        ([], ["--10-26"], [""]),
    ],
)
def test_dates_are_read_leniently_and_once(ada, dates, years, expected):
    person = ada({"dbo:birthDate": dates, "dbo:birthYear": years})
    assert values(person, Field.BIRTH_DATE) == expected


def test_gender_and_nationality_may_be_text_or_resources(ada):
    person = ada(
        {
            "foaf:gender": ["female"],
            "dbo:gender": ["dbr:Trans_woman"],
            "dbo:nationality": ["dbr:United_States"],
            "dbo:citizenship": ["French"],
        }
    )
    assert said(person, Field.GENDER) == [("Trans woman", "female", ""), ("female", "female", "")]
    assert values(person, Field.NATIONALITY) == ["FR", "US"]


def test_several_items_identify_nobody(ada):
    assert ada({"owl:sameAs": ["wd:Q1"]}).ids == ("wikipedia:Ada Vale",)


def test_a_picture_is_a_web_address(ada):
    assert ada({"dbo:thumbnail": ["javascript:alert(1)"]}).picture == ""


def test_the_row_limit_asks_for_a_smaller_batch(ask, stand_ins, monkeypatch):
    stand_ins.load(World([Human("Ada Vale", born="1978-11-26")]))
    monkeypatch.setattr(stand_ins.servers["dbpedia"].app, "row_limit", 2)
    with pytest.raises(TryAgain) as raised:
        ask("dbpedia", step="people")
    assert raised.value.too_big


def test_the_row_limit_is_noticed_without_its_header(ask):
    with pytest.raises(TryAgain, match="row limit"):
        ask("dbpedia", reply=json_answer({"results": {"bindings": [{}] * 10_000}}))
