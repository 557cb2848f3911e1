import pytest

from curation.sources import SERVICES
from tests.standins import StandIns, World, fetch_all


@pytest.fixture(scope="package")
def running():
    with StandIns(World()) as stand_ins:
        yield stand_ins


@pytest.fixture
def stand_ins(running):
    running.reset()
    running.load(World())
    return running


@pytest.fixture
def fetch(stand_ins):
    """All that a service says about the subjects, in a world of these people and videos."""

    def fetch(service, subjects, people=(), videos=()):
        stand_ins.load(World(people, videos))
        return fetch_all(SERVICES[service], stand_ins.access(service), subjects)

    return fetch


@pytest.fixture
def ask(stand_ins):
    """One request, by default of the first step. `reply` is sent in place of the world's answer."""

    def ask(service, subjects=("Ada Vale",), step=None, reply=None, timeout=30):
        if reply:
            stand_ins.fail(service, reply)
        step = step or SERVICES[service].steps[0].name
        return SERVICES[service].ask(stand_ins.access(service, timeout), step, subjects)

    return ask
