"""Finding another candidate from the review screen."""

import pytest

from curation.models import Conflict, Import, Job, SpeakerLabel
from curation.review.decisions import case_of
from tests.curation.fetching.ledger import birth_years
from tests.curation.fetching.small import ACTOR, MATHEMATICIAN
from tests.standins import Human, World

STAGE_NAME = Human("Paolino", "male", "1979-02-03", qid="Q555", merged_qids=("Q554",))


@pytest.fixture
def conflict(ingest, fetch, stand_ins):
    """Only the mathematician was found. Wikidata has learnt of others since."""
    ingest(people=[MATHEMATICIAN])
    fetch("wikidata")
    band = Human("The Ruffinis", qid="Q777", human=False)
    stand_ins.load(World([MATHEMATICIAN, ACTOR, STAGE_NAME, band]))
    return Conflict.objects.get(kind="identity")


@pytest.fixture
def look_up(conflict, web, work_off):
    def look_up(text):
        web.post(f"{conflict.get_absolute_url()}lookup/", {"text": text})
        work_off()
        conflict.refresh_from_db()
        return Job.objects.filter(kind="lookup").last()

    return look_up


def options(conflict):
    return {option.label: option.value for option in case_of(conflict).question.options}


@pytest.mark.parametrize("text", ["Q555", "https://www.wikidata.org/wiki/Q555", "Q554", "Paolino"])
def test_whoever_is_found_becomes_a_card_that_can_be_chosen(conflict, look_up, web, text):
    assert look_up(text).result["url"].startswith(conflict.get_absolute_url())
    assert birth_years()["Paolo Ruffini"] is None
    assert next(iter(options(conflict))) == "Paolino, born 1979"
    answer = {"version": conflict.version, "option": options(conflict)["Paolino, born 1979"]}
    web.post(conflict.get_absolute_url(), answer)
    label = SpeakerLabel.objects.get(speaker=conflict.speaker)
    assert (label.birth_year, label.birth_year_tier) == (1979, "stated")


@pytest.mark.parametrize("text", [ACTOR.qid, ""])
def test_a_likely_find_is_suggested_but_waits_for_the_answer(conflict, look_up, text):
    look_up(text)
    assert conflict.state == "open"
    assert list(options(conflict))[:2] == ["Paolo Ruffini, born 1978", "Paolo Ruffini, 1765–1822"]


@pytest.mark.parametrize("text", ["Q777", "Q999999", 'Nobody "at\\" all', "[1"])
def test_what_is_no_person_is_said_to_be_none(look_up, text):
    assert "knows no person" in look_up(text).error
    assert not Import.objects.filter(kind="look-up")


def test_a_failed_reply_is_not_said_to_be_no_person(look_up, stand_ins):
    stand_ins.fail("wikidata", "html")
    assert "not JSON" in look_up("Q555").error


def test_the_same_look_up_twice_changes_nothing(conflict, look_up):
    look_up("Q555")
    version = conflict.version
    assert look_up("Q555").state == "done"
    assert (conflict.version, Import.objects.filter(kind="look-up").count()) == (version, 1)


def test_a_chosen_candidate_outlasts_the_next_fetch(conflict, look_up, web, fetch):
    look_up("Q555")
    answer = {"version": conflict.version, "option": options(conflict)["Paolino, born 1979"]}
    web.post(conflict.get_absolute_url(), answer)
    fetch("wikidata")
    assert birth_years()["Paolo Ruffini"] == 1979
