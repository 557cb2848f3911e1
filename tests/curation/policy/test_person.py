"""The default policy for gender, birth year and nationality."""

import pytest

from curation.facts import ROLE, Action, Subject
from curation.policy.default import apply_default
from tests.curation.policy.dossiers import (
    ALMANAC,
    COPY,
    CORPUS,
    REGISTER,
    answer_to,
    correction,
    dossier,
    kinds,
    record,
    video,
)


def outcome_of(*parts):
    return apply_default(dossier(*parts))


@pytest.mark.parametrize(
    ("sources", "by_id", "tier"),
    [
        ([ALMANAC], False, "matched"),
        ([ALMANAC], True, "stated"),
        ([ALMANAC, COPY], False, "matched"),
        ([ALMANAC, REGISTER], False, "corroborated"),
    ],
)
def test_the_tier_counts_origins_and_not_copies(sources, by_id, tier):
    outcome = outcome_of(*(record(each, by_id=by_id, born="1970") for each in sources))
    assert outcome.birth.year[:2] == ("1970", tier)


def test_the_corpus_gender_is_one_more_claim():
    own = record(CORPUS, gender="female")
    assert outcome_of(own).gender[:2] == ("female", "stated")
    assert outcome_of(own, record(ALMANAC, gender="female")).gender.tier == "corroborated"


@pytest.mark.parametrize(
    ("outside", "kind"),
    [(["female"], "mislabel"), (["female", "female"], "mislabel"), (["female", "male"], "gender")],
)
def test_a_disputed_gender_is_withheld_and_the_birth_year_is_not(outside, kind):
    sources = zip((ALMANAC, REGISTER), outside, strict=False)
    others = [record(source, gender=gender, born="1970") for source, gender in sources]
    outcome = outcome_of(record(CORPUS, gender="male"), *others)
    assert (kinds(outcome), outcome.gender, outcome.birth.date.year) == ([kind], None, 1970)


def test_a_disputed_birth_year_withholds_its_ages_and_ranks_by_them():
    births = record(ALMANAC, born="1944"), record(REGISTER, born="1946")
    outcome = outcome_of(*births, video(1, recorded="2010"), video(2, recorded="2012"), video(3))
    (question,) = outcome.questions
    assert (question.kind, question.ages_withheld, question.priority) == ("birth_year", 2, 3)
    assert outcome.birth is None
    assert [(age.age, age.recording_year) for age in outcome.ages] == [(None, 2010), (None, 2012)]


def test_an_unlikely_namesake_withholds_only_their_own_claims():
    dead = record(ALMANAC, gender="male", born="1913", died="1989")
    outcome = outcome_of(record(CORPUS, gender="female"), dead)
    assert (kinds(outcome), outcome.gender.value, outcome.birth) == (["identity"], "female", None)
    assert outcome.questions[0].priority == 1


def test_nationality_is_every_claimed_country():
    outcome = outcome_of(
        record(ALMANAC, born="1970", countries=["NO", "FR"]),
        record(REGISTER, born="1970", countries=["FR"]),
    )
    assert (outcome.nationality[:2], outcome.questions) == (("FR|NO", "matched"), [])


@pytest.mark.parametrize(
    ("subject", "field", "old", "decided", "new"),
    [
        (Subject.GENDER, "gender", "male", "female", "male"),
        (Subject.BIRTH_YEAR, "born", "1970", "1972", "1971"),
    ],
)
def test_a_correction_holds_until_a_claim_that_its_author_did_not_see(
    subject, field, old, decided, new
):
    def label(outcome):
        return outcome.gender or (outcome.birth and outcome.birth.year)

    seen = record(ALMANAC, by_id=True, **{field: old})
    parts = [seen, correction(subject, decided, seen)]
    for support in ([], [record(REGISTER, by_id=True, **{field: decided})]):
        outcome = outcome_of(*parts, *support)
        assert (label(outcome)[:2], outcome.questions) == ((decided, "reviewed"), [])

    outcome = outcome_of(*parts, record(REGISTER, by_id=True, **{field: new}))
    (question,) = outcome.questions
    assert label(outcome) is None
    assert question.reopened
    assert decided in [option.value for option in question.options]


def test_cannot_tell_closes_the_question_until_there_is_more_evidence():
    parts = [record(CORPUS, gender="male"), record(ALMANAC, gender="female")]
    parts.append(answer_to(outcome_of(*parts).questions[0], action=Action.CANNOT_TELL))
    assert (outcome_of(*parts).questions, outcome_of(*parts).gender) == ([], None)
    assert outcome_of(*parts, record(REGISTER, gender="female")).questions[0].reopened


def test_a_role_takes_nothing_from_what_is_said_of_the_character():
    parts = [
        record(CORPUS, gender="female"),
        record(ALMANAC, gender="male", born="1966", countries=["US"]),
        record(REGISTER, by_id=True, born="1966"),
        video(recorded="2010"),
        correction(Subject.ROLE, ROLE),
    ]
    outcome = outcome_of(*parts)
    assert outcome.role
    assert (outcome.gender.value, outcome.birth, outcome.nationality) == ("female", None, None)
    assert (outcome.questions, outcome.ages[0].age) == ([], None)
    assert outcome_of(*parts, correction(Subject.BIRTH_YEAR, "1957")).ages[0].age == 53
    assert not outcome_of(*parts, correction(Subject.ROLE, "person")).role


def test_an_identity_conflict_can_be_answered_with_a_role():
    namesake = record(ALMANAC, born="1850", died="1920")
    (question,) = outcome_of(namesake).questions
    outcome = outcome_of(namesake, answer_to(question, question.options[-1]))
    assert (outcome.role, outcome.questions) == (True, [])
