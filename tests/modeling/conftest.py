import pytest

from tests.modeling import small


@pytest.fixture(scope="session")
def small_folder(tmp_path_factory):
    return small.write_corpus(tmp_path_factory.mktemp("small"))
