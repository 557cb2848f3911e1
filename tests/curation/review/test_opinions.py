import pytest

from curation.models import Corpus, Decision
from curation.review.progress import alpha
from tests.reviewing import answer, client_of, first, label_of, messages, state_of, undo

QUALITY = "/corpora/talks/quality/"
SECRET = "I asked her agent"


@pytest.fixture
def conflict(talks, web, ana):
    """It has Ana's opinion."""
    web.post(QUALITY, {"second_opinion": "on", "guidelines": "Trust <b>nobody</b>."})
    conflict = first("mislabel")
    answer(ana, conflict, option="female", note=SECRET)
    return conflict


def handed(client):
    return client.get("/corpora/talks/conflicts/next/", follow=True).context.get("conflict")


def leaks(client, conflict):
    urls = [conflict.get_absolute_url(), conflict.speaker.get_absolute_url()]
    pages = [client.get(url).text for url in (*urls, "/corpora/talks/history/")]
    return [SECRET in page or "Undid" in page for page in pages]


def test_one_opinion_sets_no_label(conflict):
    assert (state_of(conflict), label_of(conflict).gender) == ("open", "")


def test_the_second_opinion_is_blind_for_curators_too(conflict, ana, ben, web):
    assert all(leaks(ana, conflict))
    assert not any([*leaks(ben, conflict), *leaks(web, conflict)])
    undo(ana, Decision.objects.get())
    assert not any(leaks(ben, conflict))


def test_nobody_seconds_themselves(conflict, ana, ben):
    assert handed(ana) is None
    assert "somebody else" in messages(answer(ana, conflict, option="female"))
    assert handed(ben) == conflict


def test_two_equal_opinions_decide(conflict, ben):
    answer(ben, conflict, option="female")
    assert (state_of(conflict), label_of(conflict).gender) == ("decided", "female")
    assert all(leaks(ben, conflict))


def test_two_that_differ_go_to_a_curator(conflict, ben, web, member):
    answer(ben, conflict, option="male")
    third = client_of(member("cem"))
    assert (handed(third), label_of(conflict).gender) == (None, "")
    assert answer(third, conflict, option="male").status_code == 403
    assert list(web.get("/corpora/talks/conflicts/?awaiting=curator").context["page"]) == [conflict]
    assert all(leaks(web, conflict))
    answer(web, conflict, option="male")
    assert label_of(conflict).gender == "male"
    assert web.get(QUALITY).context["agreement"][-1] == {
        "kind": "all",
        "pairs": 1,
        "agreed": 0,
        "alpha": 0,
    }


def test_a_blind_page_cannot_settle_a_dispute_that_arose_since(conflict, ben, web):
    version = web.get(conflict.get_absolute_url()).context["conflict"].version
    answer(ben, conflict, option="male")
    late = web.post(conflict.get_absolute_url(), {"version": version, "option": "male"})
    assert late.status_code == 409


def test_an_opinion_lapses_with_the_evidence_that_it_saw(conflict, ben, ingest):
    ingest("more.csv", "name,gender\nAda Vale,male\n")
    answer(ben, conflict, option="female")
    assert state_of(conflict) == "open"


def test_without_the_rule_one_answer_decides_again(conflict, ana, web):
    web.post(QUALITY, {"guidelines": ""})
    assert not Corpus.objects.get().second_opinion
    answer(ana, conflict, option="female")
    assert state_of(conflict) == "decided"


def test_guidelines_stand_beside_the_conflict_as_text(conflict, ben):
    assert "Trust &lt;b&gt;nobody" in ben.get(conflict.get_absolute_url()).text


def test_progress_counts_each_annotators_answers(conflict, ben, web):
    answer(ben, conflict, action="cannot_tell")
    undo(web, Decision.objects.get(username="ben"))
    rows = web.get(QUALITY).context["annotators"]
    assert [(r["username"], r["answers"], r["undone"]) for r in rows] == [
        ("ana", 1, 0),
        ("ben", 0, 1),
        ("carla", 0, 0),
    ]


def test_alpha_matches_a_table_worked_by_hand():
    # 14 zeros and 6 ones, with 4 pairs that differ: 1 - 19 * 4 / (14 * 6).
    pairs = [(0, 0)] * 5 + [(1, 1)] + [(0, 1)] * 3 + [(1, 0)]
    assert alpha(pairs) == pytest.approx(0.095, abs=0.001)
    assert alpha([(0, 0), (1, 1)]) == 1
    assert alpha([(0, 0)]) is None


def test_comments_are_as_blind_as_their_authors_opinion(conflict, ana, ben, web):
    answer(ana, conflict, action="note", note=SECRET)
    answer(web, conflict, action="note", note="Mind the namesake")
    assert not any(leaks(ben, conflict))
    assert "Mind the namesake" in ben.get(conflict.get_absolute_url()).text


def test_a_dispute_cannot_be_ended_by_undoing_and_giving_in(conflict, ana, ben):
    answer(ben, conflict, option="male")
    for client, opinion in zip((ana, ben), Decision.answers(), strict=True):
        assert "a curator decides" in messages(undo(client, opinion))
    assert Decision.answers().count() == 2
