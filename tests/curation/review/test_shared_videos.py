"""A YouTube video has one recording date, whichever corpora it is in."""

import pytest

from curation.models import AgeLabel, Conflict, Decision
from tests.reviewing import answer, undo

VIDEO = "dQ4w9WgXc_1"


@pytest.fixture
def dated(ingest):
    def dated(corpus, *years):
        ingest("speakers.csv", "speaker_id,birth_year\na,1970\n", "--corpus", corpus)
        ingest("videos.csv", f"speaker_id,video_id\na,{VIDEO}\n", "--corpus", corpus)
        for year in years:
            table = f"speaker_id,video_id,recording_date\na,{VIDEO},{year}\n"
            ingest(f"{corpus}{year}.csv", table, "--corpus", corpus)

    return dated


def conflict(corpus):
    return Conflict.objects.get(corpus__name=corpus, kind="recording_date")


def ages():
    return list(AgeLabel.objects.order_by("speaker__corpus__name").values_list("age", flat=True))


def test_a_date_and_its_undo_reach_the_other_corpus(dated, ana):
    dated("one", 2010, 2012)
    dated("two")
    answer(ana, conflict("one"), option="2012")
    assert ages() == [42, 42]
    undo(ana, Decision.objects.get())
    assert (set(ages()), conflict("one").state) == ({None}, "open")


def test_a_corpus_that_comes_later_has_the_date_too(dated, ana):
    dated("one", 2010, 2012)
    answer(ana, conflict("one"), option="2010")
    dated("two")
    assert ages() == [40, 40]


def test_evidence_that_only_the_other_corpus_has_is_asked_about_once(dated, ana):
    dated("one", 2010, 2012)
    dated("two", 2014)
    answer(ana, conflict("one"), option="2010")
    assert (ages(), conflict("two").reopened) == ([40, None], True)
    answer(ana, conflict("two"), option="2010")
    assert ages() == [40, 40]
    assert not Conflict.objects.filter(state="open")
    undo(ana, Decision.objects.latest("pk"))
    assert ages() == [40, None]
