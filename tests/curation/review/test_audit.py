import pytest

from curation.models import Conflict, Decision, Import, SpeakerLabel
from curation.review import audit
from tests.reviewing import answer, first, label_of, messages, state_of, undo


def draw(web, corpus, field, size):
    return web.post(f"/corpora/{corpus}/audits/", {"field": field, "size": size}, follow=True)


@pytest.mark.parametrize("field", ["gender", "birth_year", "age"])
def test_an_audit_counts_the_labels_that_people_changed(sample, web, ana, command, field):
    draw(web, "sample", field, 5)
    command("rebuild")
    right, also_right, wrong, unclear, _ = Conflict.objects.filter(kind="audit", state="open")
    for conflict in (right, also_right):
        answer(ana, conflict, option=conflict.audited)
    other = {"gender": "non-binary", "birth_year": "1911", "age": "99"}[field]
    answer(ana, wrong, subject=field, value=other, citation="A book")
    answer(ana, unclear, action="cannot_tell")
    [row] = audit.results(sample)
    assert (row["field"], row["sampled"], row["answered"], row["wrong"]) == (field, 5, 3, 1)
    assert row["low"] < row["rate"] == 0.3333 < row["high"]
    assert "33.3%" in web.get("/corpora/sample/quality/").text
    undo(ana, Decision.objects.get(conflict=wrong))
    assert audit.results(sample)[0]["wrong"] == 0


def test_a_draw_withholds_nothing_and_takes_no_reviewed_or_drawn_label(talks, web):
    answer(web, first("mislabel"), option="female")
    draw(web, "talks", "gender", 10)
    assert [each.speaker.code for each in Conflict.objects.filter(kind="audit")] == ["b"]
    assert SpeakerLabel.objects.filter(gender="").count() == 0
    assert "No automatic gender is left" in messages(draw(web, "talks", "gender", 10))


def test_an_audit_can_be_answered_after_new_evidence(talks, web, ingest):
    draw(web, "talks", "gender", 1)
    conflict = first("audit")
    ingest("more.csv", "name,gender\nBo Reed,male\n")
    late = {"version": conflict.version, "option": "male"}
    assert web.post(conflict.get_absolute_url(), late).status_code == 409
    answer(web, conflict, option="male")
    assert label_of(conflict).gender_tier == "reviewed"


def test_a_bulk_decision_leaves_audits_alone(talks, web):
    draw(web, "talks", "gender", 1)
    preview = web.get("/corpora/talks/conflicts/bulk/?kind=audit&answer=male").context["preview"]
    assert (preview.decisions, preview.left_out) == ([], 1)


@pytest.mark.parametrize(
    ("wrong", "total", "low", "high"), [(0, 100, 0, 0.037), (10, 100, 0.0552, 0.1744)]
)
def test_the_interval_is_wilsons(wrong, total, low, high):
    assert audit.error_rate(wrong, total) == {"rate": wrong / total, "low": low, "high": high}


@pytest.mark.parametrize("field", ["gender", "age"])
def test_an_audit_leaves_the_queue_while_its_subject_is_withdrawn(talks, web, work_off, field):
    draw(web, "talks", field, 1)
    conflict = first("audit")
    files = ["videos.csv", *["speakers.csv"] * (field == "gender")]
    for button, state in (("withdraw", "gone"), ("restore", "open")):
        for imported in Import.objects.filter(name__in=files):
            web.post(imported.get_absolute_url(), {button: ""})
        work_off()
        assert state_of(conflict) == state
