import pytest

from tests.reviewing import client_of


@pytest.fixture
def ana(member, home):
    return client_of(member("ana"))


@pytest.fixture
def ben(member, home):
    return client_of(member("ben"))
