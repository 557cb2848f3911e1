import pytest

from curation.team.accounts import new_token
from tests.curation.api.client import Api


@pytest.fixture
def token_of(member, home):
    """A new account's client, which has a token and no session."""

    def token_of(username, role="annotator"):
        return Api(new_token(member(username, role), "tests")[1])

    return token_of


@pytest.fixture
def api(token_of):
    return token_of("cleo", "curator")
