import pytest

from modeling.embeddings.ubm import UBM
from tests.modeling.embeddings.voices import SOUNDS, voices


@pytest.fixture(scope="package")
def corpus():
    return voices(60)


@pytest.fixture(scope="package")
def ubm(corpus):
    return UBM(SOUNDS).fit(corpus.utterances)


@pytest.fixture(scope="package")
def statistics(corpus, ubm):
    return ubm.transform(corpus.utterances)
