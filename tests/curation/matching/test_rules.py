import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.entries import SourceSpec
from curation.facts import Action, Answer, Subject
from curation.matching.match import match
from curation.policy.default import apply_default
from curation.values.names import display_name
from tests.curation.matching.dossiers import NAME, asked, dossier, linked, outcome, record, speaker


def kinds(*records):
    return [question.kind for question in apply_default(dossier(*records)).questions]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Alex_OLoughlin", "Alex_O%27Loughlin"),
        ("Hye-kyo_Song", "Song Hye-kyo"),
        ("Zoe_Muller", "Zoë Müller"),
        ("A.J._Vale", "A. J. Vale"),
        ("Ada_Vale", "Ada_Vale_(singer)"),
        ("Ada_Vale", "ADA VALE"),
        ("Ada_Vale", "Vale, Ada"),
    ],
)
def test_spellings_of_one_name_match(ours, theirs):
    found = outcome(speaker(display_name(ours)), record("a", display_name(theirs), born=1980))
    assert found == linked("a")


@pytest.mark.parametrize("name", ["Ada Veal", "Ada Vale Smith", "Ada", ""])
def test_an_anagram_or_part_of_the_name_does_not(name):
    assert outcome(record("a", name, born=1980)) == linked()


def test_an_alias_matches_but_yields_to_a_bearer_of_the_name():
    alias = record("alias", "Adelheid Valentin", aliases=[NAME], born=1950)
    assert outcome(alias) == linked("alias")
    assert outcome(alias, record("bearer", born=1980)) == linked("bearer")


def test_a_shared_id_links_under_any_name_and_counts_as_stated():
    records = (
        speaker(ids=["wikidata:Q1"]),
        record("a", "Other Name", ids=["wikidata:Q1"], born=1950),
    )
    assert outcome(*records, record("namesake", born=1980)) == linked("a")
    assert apply_default(dossier(*records)).birth.tier == "stated"


def test_a_record_joins_the_candidate_whose_id_it_shares():
    named = record("a", source="one", ids=["wikidata:Q1"])
    assert outcome(named, record("b", "Other", ids=["wikidata:Q1"], born=1980)) == linked("a", "b")


def test_two_living_namesakes_are_a_question():
    assert outcome(record("a", born=1950), record("b", born=1980)) == asked("a", "b")


@pytest.mark.parametrize(
    ("life", "expected"),
    [
        ({"born": 1894, "died": 1918}, asked("a")),
        ({"born": 1794}, asked("a")),
        ({"born": 1913, "died": 1989}, asked("a")),
        ({"born": 1940, "died": 2011}, linked("a")),
        (
            {"born": 1970, "died": 1902},
            linked("a"),
        ),  # A death before the birth is the table's fault.
        ({"born": 2014}, asked("a")),
    ],
)
def test_a_lone_match_is_a_question_where_the_lifetime_is_unlikely(life, expected):
    assert outcome(record("a", **life)) == expected


def test_known_recordings_take_the_place_of_the_corpuss_years():
    archive, late = record("a", born=1904, died=1977), record("a", born=1936, died=2011)
    assert outcome(archive, recorded=(1962, 1970)) == linked("a")
    assert outcome(late, recorded=(2015, 2016)) == asked("a")


def test_a_corpus_without_years_doubts_only_those_from_before_recorded_speech():
    assert outcome(record("a", born=1913, died=1989), years=None) == linked("a")
    assert outcome(record("a", born=1765, died=1822), years=None) == asked("a")


def test_death_is_no_veto_on_a_record_that_fits_a_stated_birth_year():
    assert outcome(speaker(born=1904), record("a", born=1904, died=1977)) == linked("a")


def test_two_tables_that_agree_on_a_dead_namesake_do_not_outvote_the_living():
    dead = [record(key, source=key, born=1936, died=2011) for key in ("one", "two")]
    assert outcome(*dead, record("b", born=1983), recorded=(2015, 2015)) == asked("one", "two", "b")
    assert outcome(speaker(born=1983), *dead, recorded=(2015, 2015)) == linked()


def test_no_fame_helps_a_namesake_from_another_age():
    famous = {"sitelinks": 200, "ids": ["wikipedia:Ada Vale"], "searched": NAME, "rank": 1}
    old = record("old", born=1765, died=1822, **famous)
    actor = record("actor", born=1978, sitelinks=3, ids=["wikipedia:Ada Vale (actor)"])
    assert outcome(old, actor) == linked("actor")


def test_a_famous_namesake_who_may_be_in_archive_footage_is_not_passed_over():
    star = record("star", born=1904, died="1977-05-10", sitelinks=90, ids=["wikipedia:Ada Vale"])
    assert outcome(star, record("b", born=1980, sitelinks=2)) == asked("star", "b")


@pytest.mark.parametrize(
    ("own", "first", "second"),
    [
        ({"country": "IE"}, {"country": "IE"}, {"country": "US"}),
        ({"gender": "female"}, {"gender": "female"}, {"gender": "male"}),
        ({}, {"sitelinks": 40}, {"sitelinks": 3}),
        ({}, {"searched": NAME, "rank": 1}, {"searched": NAME, "rank": 2}),
        ({}, {"description": "violinist, conductor"}, {"description": "senator"}),
        ({}, {"ids": ["wikipedia:Ada Vale"]}, {"ids": ["wikipedia:Ada Vale (poet)"]}),
    ],
    ids=["nationality", "gender", "prominence", "search", "titles", "main article"],
)
def test_what_else_is_known_tells_namesakes_apart(own, first, second):
    records = speaker(**own), record("a", born=1950, **first), record("b", born=1980, **second)
    assert outcome(*records, titles=["Ada Vale, violinist turned conductor"]) == linked("a")


def test_a_little_more_prominence_does_not():
    records = record("a", born=1950, sitelinks=12), record("b", born=1980, sitelinks=8)
    assert outcome(*records) == asked("a", "b")


@pytest.mark.parametrize(("origins", "wins"), [((), True), (("one",), False)])
def test_independent_sources_add_weight_and_copies_none(origins, wins):
    sources = [SourceSpec("one", origins=("one",))]
    sources += [SourceSpec(name, origins=origins) for name in ("two", "three")]
    same = [record(source.name, source=source, born=1950) for source in sources]
    assert bool(outcome(*same, record("b", born=1980))[0]) == wins


def test_another_gender_does_not_unlink_a_lone_match():
    assert kinds(speaker(gender="male"), record("a", gender="female", born=1955)) == ["mislabel"]


@pytest.mark.parametrize("stated", [True, False])
def test_near_birth_years_are_a_dispute_and_not_two_people(stated):
    first = speaker(born=1944) if stated else record("a", source="one", born=1944)
    assert kinds(first, record("b", born=1946)) == ["birth_year"]


def test_a_likely_match_that_is_far_from_a_stated_birth_year_casts_doubt():
    assert outcome(speaker(born=1985), record("a", born=1950)) == asked("a")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {}),
        ({"source": "one", "ids": ["wikidata:Q1"]}, {"ids": ["wikidata:Q2"]}),
    ],
    ids=["one table lists both", "two items"],
)
def test_people_known_to_be_two_stay_two(first, second):
    assert outcome(record("a", born=1980, **first), record("b", born=1981, **second)) == asked(
        "a", "b"
    )


def test_two_small_doubts_or_an_athletes_qualifier_make_a_question():
    assert outcome(speaker("Ada"), record("a", "Ada", born=1980)) == linked("a")
    assert outcome(speaker("Ada"), record("a", "Ada (singer)", born=1980)) == asked("a")
    assert outcome(record("a", "Ada Vale (footballer)", born=1980)) == asked("a")


def test_a_first_search_result_under_another_name_is_never_linked_unasked():
    assert outcome(record("a", "Bea Dale", searched=NAME, rank=1, born=1980)) == asked("a")


def test_an_undated_record_joins_the_only_person_that_it_can_be():
    undated = record("u", source="one", gender="female")
    assert outcome(undated, record("a", born=1980)) == linked("u", "a")
    assert outcome(undated, record("a", born=1980), record("b", born=1950))[0] == set()


def test_a_crowd_of_obscure_namesakes_is_cut_to_a_few_and_none_of_them_is_linked():
    crowd = [
        record(f"Q{n}", ids=[f"wikidata:Q{n}"], sitelinks=0, gender="male") for n in range(500)
    ]
    irish = record("irish", sitelinks=0, gender="male", country="IE")
    found, in_question = outcome(speaker(country="IE"), irish, *crowd)
    assert (found, len(in_question)) == (set(), 8)
    seen = [f"table|{key}" for key in in_question]
    assert outcome(irish, *crowd, answers=[chosen(seen=seen)]) == linked()
    assert outcome(record("star", born=1970, sitelinks=30), *crowd) == linked("star")
    assert outcome(speaker(ids=["wikidata:Q499"]), *crowd) == linked("Q499")


def chosen(*handles, seen):
    return Answer(
        1, "identity", Action.CHOOSE, Subject.IDENTITY, "1", frozenset(handles), frozenset(seen)
    )


def test_a_choice_holds_for_later_copies_of_either_person():
    records = [
        record("a", born=1950, ids=["wikidata:Q1"]),
        record("b", born=1980, ids=["wikidata:Q2"]),
        record("a2", source="later", born=1950, ids=["wikidata:Q1"]),
        record("b2", source="later", born=1980, ids=["wikidata:Q2"], sitelinks=99),
    ]
    seen = ["table|a", "table|b"]
    assert outcome(*records, answers=[chosen("table|a", seen=seen)]) == linked("a", "a2")
    assert outcome(*records, answers=[chosen(seen=seen)]) == linked()


CANDIDATES = st.lists(
    st.fixed_dictionaries(
        {"source": st.sampled_from(["one", "two", "three"])},
        optional={
            "born": st.sampled_from([1765, 1944, 1946, 1980]),
            "died": st.sampled_from([1822, 1990, 2011]),
            "sitelinks": st.integers(0, 50),
            "ids": st.lists(st.sampled_from(["wikidata:Q1", "wikidata:Q2"]), max_size=1),
        },
    ),
    max_size=6,
)


@given(CANDIDATES)
def test_every_record_gets_one_link_with_a_reason_and_none_is_both_linked_and_in_question(drawn):
    case = dossier(*(record(str(number), **each) for number, each in enumerate(drawn)))
    links = match(case, None).links
    assert sorted(link.record.id for link in links) == sorted(each.id for each in case.records)
    assert all(link.reasons for link in links)
    linked_keys, asked_keys = outcome(*case.records)
    assert not linked_keys & asked_keys
