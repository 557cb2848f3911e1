"""The real files, ingested once."""

import csv
import json
from types import SimpleNamespace

import pytest

from tests.real_data import DATA, needs_real_data
from tests.workspace import Workspace

pytestmark = [needs_real_data, pytest.mark.stateful]

FIGURES = """
import json
from curation.ledger import leakage, mislabels
from curation.models import Conflict, Corpus
corpus = Corpus.objects.get()
two = "age: test", "VoxCeleb1"
print(json.dumps({
    "mislabels": mislabels.figures(corpus),
    "leaked": leakage.describe_people(corpus, leakage.between(corpus, *two)["people"], two),
    "queue": [[c.kind, *c.speakers] for c in Conflict.objects.order_by("-priority")],
}))
"""


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    out = tmp_path_factory.mktemp("release")
    with Workspace(tmp_path_factory.mktemp("real")) as workspace:
        workspace.run("ingest", DATA / "voxceleb", DATA / "people")
        workspace.run("release", "v1", "--out", out)
        figures = json.loads(workspace.run("shell", "-v0", "-c", FIGURES).stdout)
        status = workspace.json("status")
    with next(out.rglob("speakers.csv")).open(encoding="utf-8") as file:
        speakers = {row["speaker_id"]: row for row in csv.DictReader(file)}
    return SimpleNamespace(status=status, speakers=speakers, **figures)


def named(real, kind):
    return [real.speakers[code]["name"] for each, code, *_ in real.queue if each == kind]


def test_the_counts(real):
    counts = [real.status[name] for name in ("speakers", "videos", "appearances")]
    assert counts == [7365, 170_678, 172_976]
    born = [row["subset"] for row in real.speakers.values() if row["birth_year"]]
    assert len(born) == real.status["coverage"]["speakers_with_birth_year"] >= 4250
    assert sum(subset.startswith("VoxCeleb1") for subset in born) >= 600


def test_namesakes_lend_no_birth_year(real):
    years = {"id04589": "1972", "id05832": "1969", "id01733": "1983", "id11164": "", "id09017": ""}
    assert {code: real.speakers[code]["birth_year"] for code in years} == years


def test_the_mislabels(real):
    names = named(real, "mislabel")
    assert len(names) == real.mislabels["gender"]["open"] == 25
    assert {"Whoopi Goldberg", "Ada Yonath", "Yngwie Malmsteen"} <= set(names)


def test_the_disputed_birth_years(real):
    assert {"Timothy Dalton", "Amélie Nothomb"} <= set(named(real, "birth_year"))


def test_the_duplicates_are_few_and_the_likeliest_come_first(real):
    pairs = [" ".join(codes) for kind, *codes in real.queue if kind == "duplicate"]
    one = ["id03347 id10362", "id04656 id10615", "id08149 id10384", "id05999 id10080"]
    two = ["id01315 id08730", "id09025 id09062", "id04459 id04460"]
    assert len(pairs) <= 120
    assert {*one, *two, "id03677 id10646"} <= set(pairs)
    assert max(map(pairs.index, one[:3])) < 25 <= min(map(pairs.index, two))


def test_the_papers_age_test_set_leaks_into_voxceleb1(real):
    first = {each["id"] for person in real.leaked[:4] for each in person["speakers"]}
    assert {"id02123", "id03178", "id04656", "id08392"} <= first
