import pytest

from curation.values.ids import google_id, id_url, wikidata_id, wikipedia_id


@pytest.mark.parametrize("text", ["Q900001", " q900001", "http://www.wikidata.org/entity/Q900001"])
def test_a_qid_is_written_one_way(text):
    assert wikidata_id(text) == "wikidata:Q900001"


def test_freebase_and_knowledge_graph_ids_are_the_same_id():
    assert google_id("kg:/m/0zz_1") == google_id("/m/0zz_1") == "google:/m/0zz_1"


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Marsh (poet)",
        "https://en.wikipedia.org/wiki/Zo%C3%AB_Marsh_(poet)",
        "http://dbpedia.org/resource/Zoë_Marsh_(poet)",
    ],
)
def test_an_article_is_one_id_on_wikipedia_and_dbpedia(text):
    assert wikipedia_id(text) == "wikipedia:Zoë Marsh (poet)"


def test_other_text_is_no_id():
    assert wikidata_id("Quentin") == google_id("m0zz") == ""
    assert wikipedia_id("https://de.wikipedia.org/wiki/Zoe_Marsh") == ""


def test_an_article_id_survives_its_url():
    shared = wikipedia_id("Zoë Marsh? (poet)")
    assert wikipedia_id(id_url(shared)) == shared
