"""The default policy for recording dates and ages."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.facts import Action, Recording, Subject
from curation.policy.ages import age_between
from curation.policy.default import apply_default
from curation.values.partial_date import PartialDate
from tests.curation.policy.dossiers import (
    ALMANAC,
    CORPUS,
    REGISTER,
    correction,
    dossier,
    kinds,
    record,
    video,
)

BORN = record(ALMANAC, by_id=True, born="1970-06-15")


def outcome_of(*parts):
    return apply_default(dossier(*parts))


def merged(*videos):
    return Recording(1, [claim for each in videos for claim in each.dates])


@pytest.mark.parametrize(
    ("evidence", "year", "tier"),
    [
        ({"recorded": "2009-02-03", "title": "Interview 2012"}, 2009, "stated"),
        ({"title": "Live on 14 March 2010"}, 2010, "stated"),
        ({"description": "Recorded February 2006."}, 2006, "stated"),
        ({"title": "Interview 2012", "description": "Our guest in 2012."}, 2012, "stated"),
        ({"title": "Interview 2012"}, 2012, "title_only"),
        ({"title": "On reading 1984"}, None, None),
        ({"description": "See example.org/2012/talk, frame 120120"}, None, None),
    ],
)
def test_the_best_evidence_dates_a_video(evidence, year, tier):
    (age,) = outcome_of(BORN, video(uploaded="2012-08-01", **evidence)).ages
    assert (age.recording_year, age.tier) == (year, tier)


@pytest.mark.parametrize(
    ("born", "evidence", "expected"),
    [
        ("1970-06-15", {"recorded": "2012-06-14"}, (41, 41, 41)),
        ("1970-06-15", {"recorded": "2012-06-15"}, (42, 42, 42)),
        ("1970-06-15", {"recorded": "2012"}, (42, 41, 42)),
        ("1970", {"recorded": "2012-03-04"}, (42, 41, 42)),
        ("1970-06-15", {"recorded": "2012", "uploaded": "2012-02-02"}, (41, 41, 41)),
        ("1970-06-15", {"uploaded": "2012-02-02"}, (None, None, 41)),
    ],
)
def test_an_age_is_as_exact_as_its_dates(born, evidence, expected):
    (age,) = outcome_of(record(ALMANAC, born=born), video(**evidence)).ages
    assert (age.age, age.age_min, age.age_max) == expected


@given(
    st.dates(date(1900, 1, 1), date(1999, 12, 31)),
    st.dates(date(2000, 1, 1), date(2025, 12, 31)),
    st.integers(1, 3),
    st.integers(1, 3),
)
def test_the_bounds_hold_the_true_age_however_little_is_known(born, recorded, ours, theirs):
    true = (int(f"{recorded:%Y%m%d}") - int(f"{born:%Y%m%d}")) // 10_000
    known = PartialDate(*born.timetuple()[:ours]), PartialDate(*recorded.timetuple()[:theirs])
    age, low, high = age_between(*known)
    assert low <= min(age, true) <= max(age, true) <= high <= low + 1
    assert low == high or min(ours, theirs) < 3


def test_a_stated_age_labels_its_appearance_or_all_of_a_speakers():
    outcome = outcome_of(record(CORPUS, age="7.5"), video(1), video(2), video(3, age="9"))
    assert [(age.age, age.tier) for age in outcome.ages] == [(n, "stated") for n in (7.5, 7.5, 9)]


def test_an_age_in_a_table_of_people_is_no_label():
    assert outcome_of(record(ALMANAC, age="40"), video()).ages == []


@pytest.mark.parametrize(
    ("doubtful", "kind"),
    [
        (video(recorded="1971"), "implausible_age"),
        (video(age="150"), "implausible_age"),
        (video(recorded="2012", age="20"), "implausible_age"),
        (merged(video(recorded="2009"), video(recorded="2012", source=REGISTER)), "recording_date"),
        (video(recorded="2015", uploaded="2012-02-02"), "recording_date"),
    ],
)
def test_a_doubt_withholds_that_age_alone(doubtful, kind):
    outcome = outcome_of(BORN, doubtful, video(2, recorded="2010-07-07"))
    assert kinds(outcome) == [kind]
    assert [(age.video, age.age) for age in outcome.ages if age.age is not None] == [(2, 40)]


def test_a_corrected_date_beats_the_evidence_that_was_seen():
    clip = video(recorded="2012", uploaded="2013-05-05")
    outcome = outcome_of(BORN, clip, correction(Subject.RECORDING_DATE, "2008-07", clip, video=1))
    assert (outcome.ages[0].age, outcome.ages[0].recording_year, outcome.questions) == (
        38,
        2008,
        [],
    )


@pytest.mark.parametrize(
    ("subject", "value", "new", "reopens"),
    [
        (Subject.RECORDING_DATE, "2008", {"recorded": "2012"}, True),
        (Subject.RECORDING_DATE, "2008", {"uploaded": "2006-03-03"}, True),
        (Subject.RECORDING_DATE, "2008", {"uploaded": "2012-03-03", "title": "Talk 2012"}, False),
        (Subject.AGE, "38", {"recorded": "2015"}, True),
        (Subject.AGE, "38", {"uploaded": "2006-03-03"}, True),
        (Subject.AGE, "38", {"recorded": "2008"}, False),
    ],
)
def test_new_evidence_reopens_a_correction_that_it_contradicts(subject, value, new, reopens):
    answer = correction(subject, value, BORN, video=1)
    assert outcome_of(BORN, video(), answer).ages[0].age == 38
    outcome = outcome_of(BORN, video(**new), answer)
    assert [question.reopened for question in outcome.questions] == [True] * reopens
    assert [age.age for age in outcome.ages if age.age] == [38] * (not reopens)


def test_an_age_can_be_given_for_a_speaker_without_videos():
    (age,) = outcome_of(correction(Subject.AGE, "30")).ages
    assert (age.video, age.age, age.tier) == (None, 30, "reviewed")


def test_somebody_elses_video_has_no_age_and_raises_no_question():
    wrong = correction(Subject.AGE, "", video=1, action=Action.WRONG_PERSON)
    clip = video(recorded="2015", uploaded="2012-02-02")
    outcome = outcome_of(record(CORPUS, age="40"), BORN, clip, wrong)
    assert (outcome.ages, outcome.questions) == ([], [])


def test_a_disputed_date_does_not_withhold_a_stated_age():
    outcome = outcome_of(BORN, video(recorded="2015", uploaded="2012-02-02", age="41"))
    assert (outcome.ages[0].age, [q.ages_withheld for q in outcome.questions]) == (41, [0])
