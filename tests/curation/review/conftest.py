import pytest

from tests.reviewing import client_of


@pytest.fixture
def ana(member, home):
    return client_of(member("ana"))


@pytest.fixture
def ben(member, home):
    return client_of(member("ben"))


@pytest.fixture
def ingest(command, tmp_path):
    """Imports a table, given as text, into the corpus `talks`."""

    def ingest(name, text):
        (tmp_path / name).write_text(text)
        return command("ingest", tmp_path / name, "--corpus", "talks")

    return ingest


@pytest.fixture
def talks(ingest):
    """One speaker with a mislabel, and one with no conflict."""
    ingest("speakers.csv", "speaker_id,name,gender\na,Ada Vale,m\nb,Bo Reed,m\n")
    ingest("people.csv", "name,gender,birth_year\nAda Vale,female,1970\nBo Reed,male,1980\n")
    ingest("videos.csv", "speaker_id,video_id,recording_date\na,t1,2010\nb,t1,2012\nb,t2,\n")
