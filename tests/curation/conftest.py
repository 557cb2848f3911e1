import pytest


@pytest.fixture
def ingest(command, tmp_path):
    """Imports a table, given as text, into the corpus `talks` unless the options name another."""

    def ingest(name, text, *options):
        (tmp_path / name).write_text(text)
        return command("ingest", tmp_path / name, "--corpus", "talks", *options)

    return ingest


@pytest.fixture
def talks(ingest):
    """Ada has a mislabel and an age; Bo has no conflict, and one video without a date."""
    ingest("speakers.csv", "speaker_id,name,gender\na,Ada Vale,m\nb,Bo Reed,m\n")
    ingest("people.csv", "name,gender,birth_year\nAda Vale,female,1970\nBo Reed,male,1980\n")
    ingest("videos.csv", "speaker_id,video_id,recording_date\na,t1,2010\nb,t1,2012\nb,t2,\n")
