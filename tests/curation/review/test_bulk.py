from curation.models import Conflict, Decision
from curation.review import bulk
from tests.reviewing import answer, first, messages

BULK = "/corpora/sample/conflicts/bulk/?kind=mislabel"


def open_mislabels():
    return Conflict.objects.filter(kind="mislabel", state="open").count()


def confirm(web, url=BULK):
    token = web.get(url).context["preview"].token
    return web.post(url, {"token": token, "note": "Checked as a list"}, follow=True)


def test_a_preview_saves_nothing(sample, web):
    preview = web.get(BULK).context["preview"]
    assert sorted(each.value for each in preview.decisions) == ["female", "female", "male"]
    assert not Decision.objects.exists()


def test_a_bulk_decision_is_saved_and_undone_as_one(sample, web):
    others = set(Conflict.objects.exclude(kind="mislabel").filter(state="open"))
    confirm(web)
    assert set(Conflict.objects.filter(state="open")) == others
    [batch] = set(Decision.objects.values_list("batch", flat=True))
    web.post(f"/corpora/sample/batches/{batch}/undo/")
    assert (open_mislabels(), Decision.standing().count(), Decision.objects.count()) == (3, 0, 6)


def test_conflicts_that_do_not_offer_the_answer_stay_open(sample, web):
    confirm(web, "/corpora/sample/conflicts/bulk/?answer=female")
    assert {each.conflict.kind for each in Decision.objects.all()} == {"mislabel", "gender"}


def test_a_change_after_the_preview_saves_nothing(sample, web, ana):
    token = web.get(BULK).context["preview"].token
    answer(ana, first("mislabel"), action="cannot_tell")
    assert "changed after the preview" in messages(web.post(BULK, {"token": token}))
    assert open_mislabels() == 2


def test_it_does_not_get_round_a_second_opinion(sample, web):
    web.post("/corpora/sample/quality/", {"second_opinion": "on"})
    confirm(web)
    confirm(web)
    assert (open_mislabels(), Decision.objects.count()) == (3, 3)


def test_too_many_are_refused(sample, web, monkeypatch):
    monkeypatch.setattr(bulk, "MOST", 2)
    assert "Narrow the filter" in messages(web.get(BULK))


def test_undoing_a_batch_leaves_no_label_on_one_opinion(sample, web, ana):
    web.post("/corpora/sample/quality/", {"second_opinion": "on"})
    assert "3 of them await somebody else" in messages(confirm(web))
    seconded = Decision.objects.all()[0]
    answer(ana, seconded.conflict, option=seconded.value)
    undone = web.post(f"/corpora/sample/batches/{seconded.batch}/undo/", follow=True)
    assert "Undid 2 answers" in messages(undone)
    assert [each.username for each in Decision.answers()] == ["carla", "ana"]
