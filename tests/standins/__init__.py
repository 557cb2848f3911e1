"""Local servers that stand in for Wikidata, DBpedia, Google's Knowledge Graph and YouTube.

with StandIns(World([Human("Ada Vale", born="1978-11-26")])) as stand_ins:
    stand_ins.fail("wikidata", "throttled", on=2)
    SERVICES["wikidata"].ask(stand_ins.access("wikidata"), "names", ["Ada Vale"])
"""

from concurrent.futures import ThreadPoolExecutor

from curation.sources import Access
from tests.standins.faults import LASTING, PASSING
from tests.standins.google import KEY, KnowledgeGraph, YouTube
from tests.standins.run import fetch_all
from tests.standins.server import Answer, Server
from tests.standins.sparql import DBpedia, Wikidata
from tests.standins.world import Claim, Human, Upload, World

__all__ = [
    "CONTACT",
    "KEY",
    "LASTING",
    "PASSING",
    "Answer",
    "Claim",
    "Human",
    "StandIns",
    "Upload",
    "World",
    "fetch_all",
]

CONTACT = "operator@example.org"


class StandIns:
    """All four services, each on a port of its own, answering from one world."""

    def __init__(self, world):
        self.servers = {
            "wikidata": Server(Wikidata()),
            "dbpedia": Server(DBpedia()),
            "google": Server(KnowledgeGraph()),
            "youtube": Server(YouTube()),
        }
        self.load(world)

    def __enter__(self):
        for server in self.servers.values():
            server.start()
        return self

    def __exit__(self, *exception):
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.stop, self.servers.values()))

    def load(self, world):
        """Answers from another world, at the same addresses."""
        self.world = world
        for server in self.servers.values():
            server.app.load(world)

    def access(self, service, timeout=30):
        url = self.servers[service].url
        if service == "wikidata":
            return Access(f"{url}/sparql", "", CONTACT, f"{url}/w/api.php", timeout)
        if service == "dbpedia":
            return Access(f"{url}/sparql", timeout=timeout)
        return Access(url, KEY, timeout=timeout)

    def environment(self, per_minute=1_000_000):
        """The variables that point the product here. By default nothing is held back."""
        variables = {"VOXLEDGER_CONTACT": CONTACT}
        for name in self.servers:
            access = self.access(name)
            variables |= {
                f"VOXLEDGER_{name}_{field}".upper(): str(value)
                for field, value in (
                    ("endpoint", access.endpoint),
                    ("search_endpoint", access.search_endpoint),
                    ("key", access.key),
                    ("per_minute", per_minute),
                )
                if value
            }
        return variables

    @property
    def requests(self):
        """Each service's requests so far, in order of arrival."""
        return {name: list(server.requests) for name, server in self.servers.items()}

    def fail(self, service, fault, on=1, times=1):
        """Spoils `times` requests in a row, starting with the `on`th from now.

        `fault` is a name in `PASSING[service]` or `LASTING[service]`, or an `Answer` to send.
        """
        faults = PASSING[service] | LASTING[service]
        spoil = faults[fault] if isinstance(fault, str) else lambda good: fault
        self.servers[service].plan(str(fault), spoil, on, times)

    def fail_at_random(self, rate, seed=0, without=("hang", "trickle")):
        """Spoils that share of all requests with faults that a retry gets past."""
        for name, server in self.servers.items():
            faults = {key: spoil for key, spoil in PASSING[name].items() if key not in without}
            server.plan_at_random(faults, rate, f"{seed} {name}")

    def reset(self):
        """Forgets all requests and planned faults."""
        for server in self.servers.values():
            server.reset()
