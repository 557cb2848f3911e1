"""Namesakes and errors in the real tables, cut down to the lines that bear on them."""

import csv
import re

import pytest

from tests.real_data import DATA, needs_real_data
from tests.workspace import Workspace

pytestmark = needs_real_data

NAMES = re.compile(
    r"Karl.Urban|Matthew.Perry|Claudio.Bravo|Thomas.Gibson|Joan.Crawford|William.Scott|Dalton"
    r"|Nothomb|Whoopi|Yonath|Malmsteen|Loughlin|Famke|Brian.May",
    re.I,
)
FILES = ("vox1_meta.csv", "vox2_meta_named.csv", "age-*.txt", "enrichment_2021_labels.csv")


@pytest.fixture(scope="module")
def speakers(tmp_path_factory):
    """By name: the released row, and the kinds of the open conflicts."""
    folder, out = tmp_path_factory.mktemp("tables"), tmp_path_factory.mktemp("out")
    files = [path for pattern in FILES for path in (DATA / "voxceleb").glob(pattern)]
    for path in [*files, *(DATA / "people").glob("*.?sv")]:
        head, *lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
        kept = "".join(filter(NAMES.search, lines))
        (folder / path.name).write_text(head + kept, encoding="utf-8")
    with Workspace(tmp_path_factory.mktemp("workspace")) as workspace:
        workspace.run("ingest", folder)
        conflicts = workspace.json("conflicts")
        workspace.run("release", "1", "--out", out)
    with next(out.rglob("speakers.csv")).open(encoding="utf-8") as lines:
        return {
            row["name"]: (row, {c["kind"] for c in conflicts if row["speaker_id"] in c["speakers"]})
            for row in csv.DictReader(lines)
        }


@pytest.mark.parametrize(
    ("name", "year"),
    [
        ("Karl Urban", "1972"),
        ("Matthew Perry", "1969"),
        ("Claudio Bravo", "1983"),
        ("Alex OLoughlin", "1976"),
        ("Brian May", "1947"),
    ],
)
def test_the_birth_year_is_the_speakers_and_not_a_namesakes(speakers, name, year):
    assert speakers[name][0]["birth_year"] == year


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Thomas Gibson", "identity"),
        ("William Scott", "identity"),
        ("Timothy Dalton", "birth_year"),
        ("Amélie Nothomb", "birth_year"),
    ],
)
def test_a_doubtful_birth_year_is_a_question(speakers, name, kind):
    row, conflicts = speakers[name]
    assert (row["birth_year"], conflicts - {"duplicate"}) == ("", {kind})


@pytest.mark.parametrize("name", ["Joan Crawford", "Famke Janssen"])
def test_archive_footage_or_a_wrong_death_year_unlinks_nobody(speakers, name):
    """The tables also differ on both births, which shows that all of their records are linked."""
    row, conflicts = speakers[name]
    assert (row["gender_tier"], conflicts) == ("corroborated", {"birth_year"})


@pytest.mark.parametrize("name", ["Whoopi Goldberg", "Ada Yonath", "Yngwie Malmsteen"])
def test_the_corpuss_wrong_genders_are_found(speakers, name):
    row, conflicts = speakers[name]
    assert (row["gender"], conflicts) == ("", {"mislabel"})
