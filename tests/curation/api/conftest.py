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


@pytest.fixture
def ingest(command, tmp_path):
    def ingest(name, text, corpus="talks"):
        (tmp_path / name).write_text(text)
        return command("ingest", tmp_path / name, "--corpus", corpus)

    return ingest


@pytest.fixture
def talks(ingest):
    """Ada has a mislabel and an age; Bo has no conflict, and one video without a date."""
    ingest("speakers.csv", "speaker_id,name,gender\na,Ada Vale,m\nb,Bo Reed,m\n")
    ingest("people.csv", "name,gender,birth_year\nAda Vale,female,1970\nBo Reed,male,1980\n")
    ingest("videos.csv", "speaker_id,video_id,recording_date\na,t1,2010\nb,t1,2012\nb,t2,\n")
