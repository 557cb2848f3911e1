"""A page that shows more rows must not ask the database more often."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.models import Conflict
from tests.reviewing import answer

PAGES = [
    "",
    "conflicts/",
    "conflicts/bulk/",
    "speakers/",
    "speakers/s0/",
    "appearances/",
    "ages/",
    "history/",
    "quality/",
    "mislabels/",
    "leakage/",
    "releases/",
]


@pytest.fixture
def grow(command, tmp_path, web):
    """Up to so many speakers, each with as many videos and sources, and half of them decided."""

    def grow(size):
        folder = tmp_path / str(size)
        folder.mkdir()
        names = [f"Ada {'aeiou'[n % 5]}{'klmn'[n % 4]}va" for n in range(size)]
        rows = [f"s{n},{name},m,v{v},2010\n" for n, name in enumerate(names) for v in range(size)]
        header = "speaker_id,name,gender,video_id,recording_date\n"
        (folder / "speakers.csv").write_text(header + "".join(rows))
        for n in range(size // 2):
            people = "".join(f"{name},f,1970,table {n}\n" for name in names)
            (folder / f"people{n}.csv").write_text(f"name,gender,birth_year,description\n{people}")
        command("ingest", folder, "--corpus", "talks")
        for conflict in Conflict.objects.filter(kind="mislabel", state="open")[: size // 2]:
            answer(web, conflict, option="female")

    return grow


def test_the_number_of_queries_does_not_grow_with_the_rows(grow, web):
    def queries():
        conflict = Conflict.objects.filter(kind="mislabel", state="open").last()
        counts = {}
        for page in (*PAGES, f"conflicts/{conflict.pk}/"):
            web.get(f"/corpora/talks/{page}")
            with CaptureQueriesContext(connection) as made:
                # Without a page number, a short list saves itself the count.
                assert web.get(f"/corpora/talks/{page}?page=1").status_code == 200
            counts[page if page in PAGES else "review"] = len(made)
        return counts

    grow(4)
    few = queries()
    grow(10)
    assert queries() == few
