import pytest

from curation.values.genders import gender_statement

TERMS = {
    "female": ["f", "F ", "Female", "woman", "trans woman", "transgender-female", "cis woman"],
    "male": ["m", "M.", "MALE", "man", "trans man", "transgender male", "cisgender male"],
    "non-binary": ["non-binary", "Nonbinary", "genderfluid", "gender queer", "agender"],
    "": ["0", "1", "2", "intersex", "transgender", "unknown", "other", "male|female", ""],
}


@pytest.mark.parametrize(("value", "raw"), [(v, raw) for v, raws in TERMS.items() for raw in raws])
def test_a_term_is_reduced_and_kept_as_given(value, raw):
    assert gender_statement(raw)[:3] == ("gender", raw, value)
