from datetime import timedelta

from django.utils import timezone

from curation.models import Conflict, Hold
from tests.reviewing import client_of, first

QUEUE = "/corpora/sample/conflicts/"


def handed(client, url=f"{QUEUE}next/"):
    return client.get(url, follow=True).context.get("conflict")


def test_the_conflict_that_frees_most_labels_comes_first(sample, ana):
    Conflict.objects.filter(pk=first("voice").pk).update(priority=10**6)
    assert handed(ana) == first("voice")
    shown = [each.priority for each in ana.get(QUEUE).context["page"]]
    assert shown == sorted(shown, reverse=True)


def test_two_annotators_are_not_handed_the_same_conflict(sample, ana, ben):
    hers = handed(ana)
    ahead = ana.get(f"{hers.get_absolute_url()}preload/").context["conflict"]
    assert len({hers, ahead, handed(ben)}) == 3
    assert "ana has this one open" in ben.get(hers.get_absolute_url()).text


def test_an_abandoned_conflict_returns_to_the_queue(sample, ana, ben):
    hers = handed(ana)
    Hold.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert handed(ben) == hers


def test_a_viewer_holds_nothing(sample, member, ana):
    assert handed(client_of(member("vic", "viewer"))) == handed(ana)


def test_skipping_visits_each_conflict_in_the_filter_once_and_wraps(sample, ana):
    seen = [handed(ana, f"{QUEUE}next/?kind=mislabel")]
    mislabels = set(Conflict.objects.filter(kind="mislabel"))
    for _ in mislabels:
        seen.append(handed(ana, f"{seen[-1].get_absolute_url()}next/?kind=mislabel"))
    assert set(seen[1:]) == mislabels
    assert seen[0] == seen[-1]


def test_an_empty_hand_says_that_others_have_the_rest(talks, ana, ben):
    handed(ana, "/corpora/talks/conflicts/next/")
    assert "with other people" in ben.get("/corpora/talks/conflicts/next/", follow=True).text


def test_a_preloaded_conflict_that_has_changed_is_not_used(sample, ana):
    hers = handed(ana, f"{QUEUE}next/?kind=mislabel")
    url, said = f"{hers.get_absolute_url()}?kind=mislabel", {"action": "cannot_tell", "version": 1}
    ahead = ana.get(f"{hers.get_absolute_url()}preload/?kind=mislabel").context["conflict"]
    response = ana.post(url, said, headers={"X-Preloaded": f"{ahead.pk}:{ahead.version - 1}"})
    assert response.status_code == 204
    assert response["Location"] == f"{ahead.get_absolute_url()}?kind=mislabel"


def test_search_is_blind_to_accents_and_case(sample, ana):
    found = ana.get(QUEUE, {"q": "NOEMI"}).context["page"]
    assert {each.speaker.name.split()[0] for each in found} == {"Noémi"}


def test_a_filter_that_cannot_be_read_shows_nothing_and_says_why(sample, ana):
    response = ana.get(QUEUE, {"state": "tired"})
    assert not response.context["page"]
    assert "Filter “state”" in response.text


def test_a_duplicate_is_found_from_either_id(sample, ana):
    pair = first("duplicate")
    for code in pair.speakers:
        assert pair in ana.get(QUEUE, {"q": code}).context["page"]
    assert f"({pair.speaker.code}): May be" in ana.get(pair.other.get_absolute_url()).text


def test_refusing_many_candidates_has_a_key(ingest, ana):
    ingest("speakers.csv", "speaker_id,name\na,Ada Vale\n")
    ingest("people.csv", "name,born\n" + "".join(f"Ada Vale,19{n}\n" for n in range(60, 71)))
    assert 'value="none" data-key="0"' in ana.get(first("identity").get_absolute_url()).text
