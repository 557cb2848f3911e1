"""All of VoxCeleb's names, in a world made from the people tables."""

import csv
from collections import defaultdict

import pytest

from curation.sources import SERVICES
from curation.values.names import display_name, likeness, name_key
from tests.real_data import DATA, needs_real_data
from tests.standins import StandIns, World, fetch_all

pytestmark = needs_real_data


@pytest.fixture(scope="module")
def names():
    found = []
    for file, column in (("vox1_meta.csv", 1), ("vox2_meta_named.csv", 0)):
        lines = (DATA / "voxceleb" / file).read_text(encoding="utf-8").splitlines()[1:]
        found += [display_name(row[column]) for row in csv.reader(lines, delimiter="\t")]
    return found


@pytest.fixture(scope="module")
def voxceleb(names):
    with StandIns(World.from_tables(DATA, names, map(str, range(1000)))) as stand_ins:
        yield stand_ins


@pytest.mark.parametrize(
    ("service", "most_requests", "least_matched"),
    [("wikidata", 700, 0.955), ("dbpedia", 200, 0.94)],
)
def test_the_names_fit_in_the_budget(voxceleb, names, service, most_requests, least_matched):
    known = defaultdict(list)
    for person in fetch_all(SERVICES[service], voxceleb.access(service), names):
        for name in (person.name, *person.aliases):
            known[name_key(name)].append(name)
    matched = [any(likeness(name, other) for other in known[name_key(name)]) for name in names]
    assert least_matched < sum(matched) / len(names) < 0.965
    assert len(voxceleb.requests[service]) <= most_requests


def test_the_world_has_distinct_items_and_unavailable_videos(voxceleb):
    world = voxceleb.world
    assert len({person.qid for person in world.people}) == len(world.people)
    assert sum(str(number) in world.videos for number in range(1000)) == 885
