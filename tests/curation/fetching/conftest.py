import pytest

from curation.fetching.fetch import fetch_job_for
from curation.models import Corpus
from tests.curation.fetching.small import PEOPLE, SPEAKERS, VIDEOS, write_corpus
from tests.standins import StandIns, World


@pytest.fixture(scope="package")
def running():
    with StandIns(World()) as stand_ins:
        yield stand_ins


@pytest.fixture
def stand_ins(running, monkeypatch):
    """Every service is set up, and knows the small corpus."""
    running.reset()
    running.load(World(PEOPLE, VIDEOS))
    for name, value in running.environment().items():
        monkeypatch.setenv(name, value)
    return running


@pytest.fixture
def ingest(command, tmp_path, stand_ins):
    def ingest(speakers=SPEAKERS, people=PEOPLE, videos=VIDEOS):
        stand_ins.load(World(people, videos))
        command("ingest", write_corpus(tmp_path / "corpus", speakers))
        return Corpus.objects.get()

    return ingest


@pytest.fixture
def corpus(ingest):
    return ingest()


@pytest.fixture
def fetch(work_off):
    """Runs a service's fetch until it ends or sleeps, and returns the job."""

    def fetch(name):
        job = fetch_job_for(Corpus.objects.get(), name)
        work_off()
        job.refresh_from_db()
        return job

    return fetch
