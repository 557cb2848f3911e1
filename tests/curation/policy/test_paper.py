"""The policy of Hechmi et al., against their rules written out afresh."""

from hypothesis import given
from hypothesis import strategies as st

from curation.importers.enrichment import DBPEDIA_2021, GOOGLE_2021, WIKIDATA_2021
from curation.policy.paper import apply_paper
from tests.curation.policy.dossiers import ALMANAC, CORPUS, dossier, maybe, record, video

SOURCES = WIKIDATA_2021, DBPEDIA_2021, GOOGLE_2021


def thrice(values):
    return st.tuples(values, values, values) | values.map(lambda value: (value,) * 3)


@given(thrice(maybe("female", "male")), thrice(maybe("1970", "1970-06-15", "1971")), maybe("male"))
def test_a_label_needs_all_three_sources_and_nobody_else_counts(genders, births, listed):
    three = [
        record(source, by_id=True, gender=gender, born=born)
        for source, gender, born in zip(SOURCES, genders, births, strict=True)
    ]
    others = record(CORPUS, gender=listed), record(ALMANAC, by_id=True, gender="male", born="1950")
    outcome = apply_paper(dossier(*three, *others))
    years = [born[:4] for born in births]
    for label, said in ((outcome.gender, genders), (outcome.birth and outcome.birth.year, years)):
        assert (label.value if label else "") == (said[0] if len(set(said)) == 1 else "")
    assert outcome.questions == []


@given(st.integers(2010, 2013), maybe("2011", "2012", "20120"), maybe("2012", "a.org/2012/b"))
def test_an_age_is_the_upload_year_that_the_text_repeats_less_the_birth_year(year, title, text):
    three = [record(source, by_id=True, born="1970-12-30") for source in SOURCES]
    clip = video(uploaded=f"{year}-02-02", recorded="2005", title=f"Talk {title}", description=text)
    ages = [(age.age, age.tier) for age in apply_paper(dossier(*three, clip)).ages]
    tier = "stated" if text == title else "title_only"
    assert ages == [(year - 1970, tier)] * (title == str(year))


def test_nationality_is_wikidatas():
    countries = zip(SOURCES, ("FR", "NO", "US"), strict=True)
    three = [record(source, by_id=True, countries=[code]) for source, code in countries]
    assert apply_paper(dossier(*three)).nationality.value == "FR"
