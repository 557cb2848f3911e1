import pytest

from curation.importers import Options, open_file


@pytest.fixture
def write(tmp_path):
    def write(content, name="table.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def reading(write):
    def reading(content, name="table.csv", **options):
        return open_file(write(content, name), Options(**options))

    return reading


@pytest.fixture
def read(reading):
    return lambda *args, **options: list(reading(*args, **options).entries)
