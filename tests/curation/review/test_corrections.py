import pytest

from curation.models import AgeLabel, Conflict, Decision, SpeakerLabel
from tests.reviewing import answer, first, messages, state_of, undo

BO = "/corpora/talks/speakers/b/"

pytestmark = pytest.mark.usefixtures("talks")


def correct(client, url=BO, **fields):
    version = client.get(url).context["version"]
    return client.post(url, {"version": version, "citation": "His site", **fields}, follow=True)


def label():
    return SpeakerLabel.objects.get(speaker__code="b")


def ages():
    known = AgeLabel.objects.filter(speaker__code="b", age__isnull=False)
    return {each.video.name: each.age for each in known}


def test_a_speaker_with_no_conflict_can_be_corrected_and_that_undone(ana, command):
    correct(ana, subject="birth_year", value="1982")
    command("rebuild")
    assert (label().birth_year, label().birth_year_tier, ages()) == (1982, "reviewed", {"t1": 30})
    undo(ana, Decision.objects.get())
    assert (label().birth_year, Conflict.objects.get(kind="correction").state) == (1980, "gone")


def test_undoing_the_second_correction_leaves_the_first(ana):
    correct(ana, subject="birth_year", value="1982")
    correct(ana, subject="birth_year", value="1983")
    undo(ana, Decision.standing().last())
    assert label().birth_year == 1982


def test_a_supplied_recording_date_gives_an_age(ana):
    correct(ana, subject="recording_date", video="t2", value="8 May 2015")
    assert ages() == {"t1": 32, "t2": 35}


def test_an_appearance_of_the_wrong_person_loses_its_age(ana):
    correct(ana, action="wrong_person", video="t1")
    assert ages() == {}


def test_a_role_has_no_birth_year(ana):
    assert "a role</span>" in correct(ana, subject="role", citation="").text
    assert (label().birth_year, ages()) == (None, {})


def test_new_evidence_against_a_correction_opens_a_conflict(ana, ingest):
    correct(ana, subject="birth_year", value="1982")
    ingest("more.csv", "name,birth_year\nBo Reed,1980\n")
    assert (first("birth_year").speaker.code, label().birth_year) == ("b", None)


def test_an_open_conflict_takes_the_correction_as_its_answer(ana):
    conflict = first("mislabel")
    correct(ana, "/corpora/talks/speakers/a/", subject="gender", value="F")
    assert (Decision.objects.get().conflict, state_of(conflict)) == (conflict, "decided")


def test_a_stale_speaker_page_saves_nothing(ana, ben):
    late = {"version": ben.get(BO).context["version"], "subject": "birth_year", "citation": "x"}
    correct(ana, subject="birth_year", value="1982")
    assert "changed while" in messages(ben.post(BO, late | {"value": "1990"}))
    assert label().birth_year == 1982


@pytest.mark.parametrize(
    "fields",
    [
        {"subject": "gender", "value": "female", "citation": ""},
        {"subject": "identity", "value": "1"},
        {"subject": "age", "value": "30", "video": "somebody else's"},
        {"subject": "age", "value": "nan", "video": "t1"},
    ],
)
def test_a_refused_correction_leaves_nothing(ana, fields):
    assert messages(correct(ana, **fields))
    assert not Conflict.objects.filter(kind="correction")


def test_a_correction_needs_the_second_opinion_too(ana, ben, web):
    web.post("/corpora/talks/quality/", {"second_opinion": "on"})
    correct(ana, subject="birth_year", value="1982")
    assert label().birth_year == 1980
    assert "1982" not in ben.get(first("correction").get_absolute_url()).text
    answer(ben, first("correction"), subject="birth_year", value="1982", citation="A book")
    assert label().birth_year == 1982


@pytest.mark.parametrize(
    ("fields", "evidence"),
    [
        ({"subject": "gender", "value": "female"}, "name,gender\nBo Reed,male\n"),
        ({"subject": "birth_year", "value": "1975"}, "name,birth_year\nBo Reed,1980\n"),
        ({"subject": "age", "value": "50", "video": "t1"}, "name,birth_year\nBo Reed,1980\n"),
        (
            {"subject": "recording_date", "value": "2001", "video": "t1"},
            "speaker_id,video_id,recording_date\nb,t1,2012\n",
        ),
    ],
)
def test_cannot_tell_does_not_bring_back_a_value_that_was_corrected(ana, ingest, fields, evidence):
    correct(ana, **fields)
    ingest("more.csv", evidence)
    reopened = Conflict.objects.get(reopened=True)
    answer(ana, reopened, action="cannot_tell")
    assert state_of(reopened) == "decided"
    assert not (label().gender if fields["subject"] == "gender" else label().ages)


@pytest.mark.parametrize(("subject", "value"), [("birth_year", "1970"), ("recording_date", "2022")])
def test_a_later_decision_on_a_date_reopens_an_age_that_it_rules_out(ana, subject, value):
    correct(ana, subject="age", value="32", video="t1")
    correct(ana, subject=subject, value=value, video="t1")
    assert not label().ages
    answer(ana, first("implausible_age"), option="42")
    assert AgeLabel.objects.get(speaker__code="b", tier="reviewed").age == 42


def test_confirming_an_age_does_not_narrow_its_bounds(ana):
    correct(ana, subject="age", value="32", video="t1")
    age = AgeLabel.objects.get(speaker__code="b", tier="reviewed")
    assert (age.age_min, age.age, age.age_max) == (31, 32, 32)


def test_undo_on_a_reopened_conflict_is_for_ones_own_last_answer(ana, web, ingest):
    conflict = first("mislabel")
    answer(ana, conflict, option="male")
    ingest("more.csv", "name,gender\nAda Vale,female\n")
    correct(web, subject="birth_year", value="1975")
    assert web.get(conflict.get_absolute_url()).context["undoable"].username == "carla"


def test_nobody_else_can_speak_where_there_is_no_video(ana, ingest):
    ingest("aged.csv", "speaker_id,age\nc,120\n")
    assert answer(ana, first("implausible_age"), action="wrong_person").status_code == 400
