import pytest

from curation.models import AgeLabel, Conflict, Decision
from tests.reviewing import answer, first, label_of, messages, state_of, undo


def test_an_answer_sets_a_reviewed_label_and_says_who_saw_what(talks, ana):
    conflict = first("mislabel")
    assert label_of(conflict).gender == ""
    answer(ana, conflict, option="female", note="Her own site says so.")
    assert (label_of(conflict).gender, label_of(conflict).gender_tier) == ("female", "reviewed")
    decision = Decision.objects.get()
    assert (decision.username, decision.note) == ("ana", "Her own site says so.")
    assert decision.seen == ["people|gender|female", "talks|gender|male"]


def test_undo_is_a_new_entry_and_withholds_the_label_again(talks, ana):
    conflict = first("mislabel")
    answer(ana, conflict, option="female")
    undo(ana, Decision.objects.get())
    assert (state_of(conflict), label_of(conflict).gender) == ("open", "")
    assert [each.action for each in Decision.objects.order_by("pk")] == ["choose", "undo"]
    assert "not undone" in messages(undo(ana, Decision.objects.get(action="choose")))


def test_only_a_curator_undoes_somebody_elses_answer(talks, ana, ben, web):
    conflict = first("mislabel")
    answer(ana, conflict, option="female")
    assert "Only a curator" in messages(undo(ben, Decision.objects.get()))
    assert state_of(conflict) == "decided"
    undo(web, Decision.objects.get())
    assert state_of(conflict) == "open"


def test_a_stale_page_cannot_overwrite_a_newer_answer(talks, ana, ben):
    conflict = first("mislabel")
    answer(ana, conflict, option="female")
    late = {"version": conflict.version, "option": "male"}
    assert ben.post(conflict.get_absolute_url(), late).status_code == 409
    undo(ana, Decision.objects.get())
    assert ben.post(conflict.get_absolute_url(), late).status_code == 409
    assert not Decision.objects.filter(username="ben")


def test_a_page_from_before_new_evidence_saves_nothing(talks, ana, ingest):
    conflict = first("mislabel")
    ingest("more.csv", "name,gender\nAda Vale,male\n")
    late = {"version": conflict.version, "option": "female"}
    assert ana.post(conflict.get_absolute_url(), late).status_code == 409
    assert not Decision.objects.exists()


def test_new_evidence_against_an_answer_reopens_it_and_keeps_it_in_view(talks, ana, ingest):
    conflict = first("mislabel")
    answer(ana, conflict, option="female")
    ingest("agrees.csv", "name,gender\nAda Vale,female\n")
    assert state_of(conflict) == "decided"
    ingest("differs.csv", "name,gender\nAda Vale,male\n")
    assert (state_of(conflict), label_of(conflict).gender) == ("open", "")
    assert "ana had answered: female" in ana.get(conflict.get_absolute_url()).text


def test_a_curator_reopens_a_conflict_with_a_reason(talks, ana, web):
    conflict = first("mislabel")
    answer(ana, conflict, option="female")
    conflict.refresh_from_db()
    web.post(f"{conflict.get_absolute_url()}reopen/", {"version": conflict.version, "note": "Why?"})
    assert state_of(conflict) == "open"
    assert Decision.objects.get(action="undo").note == "Why?"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"value": "1945"}, "Say where"),
        ({"value": "soon", "citation": "a book"}, "past year"),
        ({"value": "2999", "citation": "a book"}, "past year"),
        ({"option": "1999"}, "not one of the answers"),
        ({"action": "wrong_person"}, "Tick the sources"),
        ({"action": "undo"}, "no answer"),
        ({"action": "cannot_tell", "note": "x" * 2001}, "2,000 characters"),
    ],
)
def test_a_bad_answer_is_refused_with_its_reason(talks, ingest, ana, fields, reason):
    ingest("more.csv", "name,birth_year\nAda Vale,1971\n")
    response = answer(ana, first("birth_year"), subject="birth_year", **fields)
    assert (response.status_code, Decision.objects.count()) == (400, 0)
    assert reason in messages(response)


def test_another_value_with_a_citation_frees_the_ages(talks, ingest, ana):
    ingest("more.csv", "name,birth_year\nAda Vale,1971\n")
    conflict = first("birth_year")
    answer(ana, conflict, subject="birth_year", value="1969", citation="Her memoir, p. 3")
    assert AgeLabel.objects.get(speaker=conflict.speaker).age == 41


def test_wrong_person_unlinks_the_record(talks, ana):
    conflict = first("mislabel")
    [(handle, _)] = ana.get(conflict.get_absolute_url()).context["screen"].suspects
    answer(ana, conflict, action="wrong_person", records=[handle])
    assert (label_of(conflict).gender, label_of(conflict).birth_year) == ("male", None)


def test_cannot_tell_closes_the_conflict_without_a_label(talks, ana):
    conflict = first("mislabel")
    answer(ana, conflict, action="cannot_tell")
    assert (state_of(conflict), label_of(conflict).gender) == ("decided", "")


def test_a_note_is_shown_as_text_and_decides_nothing(talks, ana, ben):
    conflict = first("mislabel")
    answer(ana, conflict, action="note", note="<script>x</script>")
    assert "&lt;script&gt;x" in ben.get(conflict.get_absolute_url()).text
    assert state_of(conflict) == "open"


def test_every_kind_in_the_sample_can_be_decided_and_undone(sample, ana):
    before = set(Conflict.objects.values_list("pk", "state", "fingerprint"))
    for conflict in Conflict.objects.all():
        choices = ana.get(conflict.get_absolute_url()).context["screen"].choices
        assert answer(ana, conflict, option=choices[0].option.value).status_code == 302
        assert state_of(conflict) == "decided"
        assert "Decided by ana" in ana.get(conflict.get_absolute_url()).text
        undo(ana, Decision.standing().get())
    assert (
        set(Conflict.objects.filter(state="open").values_list("pk", "state", "fingerprint"))
        == before
    )
