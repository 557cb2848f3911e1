"""What holds for any dossier."""

from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.entries import Field, SourceSpec
from curation.facts import Heard, Twin, claims_on
from curation.matching.match import Match
from curation.policy import POLICIES
from curation.policy.default import apply_default
from curation.policy.scrutiny import gaps
from tests.curation.policy.dossiers import answer_to, dossiers, kinds, labels


@pytest.mark.parametrize("policy", POLICIES.values())
@given(dossier=dossiers)
def test_a_policy_changes_nothing_and_answers_the_same_again(policy, dossier):
    before = repr(dossier)
    assert labels(policy(dossier)) == labels(policy(dossier))
    assert repr(dossier) == before


@given(dossiers)
def test_the_same_claims_again_change_nothing(dossier):
    twice = deepcopy(dossier)
    twice.records += deepcopy(dossier.records)
    for recording in twice.recordings:
        recording.dates += reversed(recording.dates)
    once, again = apply_default(dossier), apply_default(twice)
    assert (labels(once), kinds(once)) == (labels(again), kinds(again))


@given(dossiers)
def test_a_label_is_what_every_linked_claim_says_and_a_disagreement_is_a_conflict(dossier):
    outcome = apply_default(dossier)
    linked, asked = Match(outcome.links).linked, {each.subject for each in outcome.questions}
    for subject, about, label, width in (
        ("gender", Field.GENDER, outcome.gender, None),
        ("birth_year", Field.BIRTH_DATE, outcome.birth and outcome.birth.year, 4),
    ):
        said = {claim.value[:width] for claim in claims_on(linked, about)}
        assert (label.value if label else None) == (min(said) if len(said) == 1 else None)
        assert (subject in asked) == (len(said) > 1)


@given(dossiers)
def test_an_age_lies_within_its_bounds_and_has_evidence_or_its_lack_has_a_reason(dossier):
    outcome = apply_default(dossier)
    aged = {age.video: age for age in outcome.ages if age.age is not None}
    for age in aged.values():
        assert 0 <= age.age_min <= age.age <= age.age_max
        assert age.claims
    assert aged.keys().isdisjoint(q.video for q in outcome.questions if q.ages_withheld)
    known = {each.video for each in dossier.recordings if each.dates or each.ages}
    assert gaps(dossier, outcome).keys() == known - aged.keys()


@given(dossiers, st.data())
def test_a_copy_is_not_a_second_witness(dossier, data):
    original = data.draw(st.sampled_from([each for each in dossier.records if each.by_id]))
    source = SourceSpec("mirror", original.source.kind, original.source.origins)
    claims = [claim._replace(source=source) for claim in original.claims]
    copied = [*dossier.records, replace(original, source=source, claims=claims)]
    assert labels(apply_default(replace(dossier, records=copied))) == labels(apply_default(dossier))


@given(dossiers, st.sampled_from(["female", "male"]))
def test_neither_a_prediction_nor_a_suspected_twin_sets_or_removes_a_label(dossier, heard):
    twin = Twin(2, "s2", "Ada Quill", "the same name", 50, ("name",))
    plain = apply_default(dossier)
    outcome = apply_default(replace(dossier, heard=[Heard(heard, 0.99)], twins=[twin]))
    assert labels(outcome) == labels(plain)
    voice = ["voice"] * bool(plain.gender and plain.gender.value in {"female", "male"} - {heard})
    assert kinds(outcome) == sorted([*kinds(plain), "duplicate", *voice])


@given(dossiers, st.data())
def test_any_offered_answer_closes_its_question_and_the_queue_runs_out(dossier, data):
    for _ in range(12):
        if not (questions := apply_default(dossier).questions):
            return
        question = data.draw(st.sampled_from(questions))
        option = data.draw(st.sampled_from([*question.options, None]))
        answer = answer_to(question, option, "choose" if option else "cannot_tell")
        dossier = replace(dossier, answers=[*dossier.answers, answer])
        assert question.topic not in [each.topic for each in apply_default(dossier).questions]
    pytest.fail("Answers keep opening questions.")
