import pytest

from tests.faults.lab import Lab


@pytest.fixture
def workspace(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("workspace")) as lab:
        yield lab


@pytest.fixture
def tables(tmp_path):
    """Writes a corpus in which every speaker has a conflict."""

    def tables(corpus, speakers=20):
        (folder := tmp_path / corpus).mkdir()
        for name, gender in (("speakers.csv", "f"), ("almanac.csv", "m")):
            rows = "".join(f"{corpus}{n},{gender}\n" for n in range(speakers))
            (folder / name).write_text(f"speaker_id,gender\n{rows}")
        return folder

    return tables
