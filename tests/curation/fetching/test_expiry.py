"""YouTube's text goes after 30 days."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from curation.facts import Action
from curation.fetching.expiry import drop_expired
from curation.models import Conflict, Decision, Link
from curation.review.decisions import Reply, decide
from tests.curation.fetching.ledger import ages, birth_years, fetched_claims, tables_holding
from tests.curation.fetching.small import PEOPLE, SPEAKERS, VIDEOS, crowd
from tests.standins import Human, Upload, World

TITLE, DESCRIPTION = "zeppelins", "quokka"


@pytest.fixture
def wait_days(monkeypatch):
    def wait_days(days):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(days))
        drop_expired()

    return wait_days


def test_text_goes_at_30_days_while_evidence_and_decisions_stay(
    ingest, fetch, wait_days, command, curator
):
    disputed = Upload("paolo000001", "Recorded 12 March 2009", recorded="2014-03-02T00:00:00Z")
    ingest(videos=[VIDEOS[0], disputed])
    fetch("wikidata")
    fetch("youtube")
    conflict = Conflict.objects.get(kind="recording_date")
    decide(conflict, curator, conflict.version, Reply(Action.CHOOSE, "2009-03-12"))
    claims = fetched_claims()
    wait_days(29)
    assert tables_holding(TITLE) == tables_holding(DESCRIPTION) == {"VideoText"}
    wait_days(1)
    assert not tables_holding(TITLE) | tables_holding(DESCRIPTION)
    command("rebuild")
    assert fetched_claims() == claims
    assert ages() == {"ada00000001": 32, "paolo000001": 30}
    assert Decision.standing().count() == 1
    assert not Conflict.objects.filter(state="open")


def test_the_text_of_a_superseded_fetch_goes_on_its_own_day(corpus, fetch, stand_ins, wait_days):
    fetch("youtube")
    wait_days(20)
    stand_ins.load(World(PEOPLE, [replace(VIDEOS[0], title="Now on airships, 2012"), VIDEOS[1]]))
    fetch("youtube")
    wait_days(10)
    assert not tables_holding(TITLE)
    assert tables_holding("airships") == {"VideoText"}


def test_the_text_of_an_unfinished_fetch_goes(ingest, fetch, stand_ins, wait_days):
    ingest(SPEAKERS | crowd(1, 50)[0])
    stand_ins.fail("youtube", "disabled", on=2)
    fetch("youtube")
    assert tables_holding(TITLE) == {"SavedReply"}
    wait_days(30)
    assert not tables_holding(TITLE)


def test_fetching_again_renews_the_text_or_brings_it_back(corpus, fetch, wait_days):
    fetch("youtube")
    wait_days(20)
    fetch("youtube")
    wait_days(20)
    assert tables_holding(TITLE)
    wait_days(10)
    assert not tables_holding(TITLE)
    fetch("youtube")
    assert tables_holding(TITLE)


def test_any_command_drops_what_has_expired(corpus, fetch, command, monkeypatch):
    fetch("youtube")
    later = timezone.now() + timedelta(30)
    monkeypatch.setattr(timezone, "now", lambda: later)
    command("status")
    assert not tables_holding(TITLE)


def test_a_link_that_rests_on_titles_outlasts_them(ingest, fetch, wait_days, command):
    namesakes = [
        Human("Ada Vale", born="1980-05-17", description="violinist and conductor", title=""),
        Human("Ada Vale", born="1955-02-03", description="senator", title=""),
    ]
    ingest(people=namesakes, videos=[Upload("ada00000001", "A violinist turns conductor")])
    fetch("wikidata")
    assert birth_years()["Ada Vale"] is None
    fetch("youtube")
    wait_days(30)
    command("rebuild")
    assert birth_years()["Ada Vale"] == 1980
    assert (
        "titles mention"
        in Link.objects.get(state="linked", record__source__name="wikidata").reasons
    )
