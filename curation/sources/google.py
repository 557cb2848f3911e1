"""Google's Knowledge Graph: evidence of who a name means. It gives no gender or dates."""

from typing import Any

from curation.entries import Person, SourceKind, SourceSpec
from curation.sources import google_api
from curation.sources.probes import PROBE_PERSON, expect
from curation.sources.service import Access, Limit, Reply, Service, Step, asking
from curation.sources.text import clean, distinct, web_url
from curation.sources.web import listed
from curation.values.ids import google_id, id_url, wikipedia_id

_SEARCH = google_api.Method("kgsearch", "v1", "entities", "search")
_RESULTS = 3


def _search(access: Access, names: list[str]) -> Reply:
    (name,) = names
    reply = google_api.call(
        access, _SEARCH, query=name, types="Person", languages="en", limit=_RESULTS
    )
    results = [element["result"] for element in listed(reply["itemListElement"])]
    people = [
        result for result in results if "Person" in result["@type"] and google_id(result["@id"])
    ]
    return Reply([_person(result, name, rank) for rank, result in enumerate(people, 1)], [])


def _person(result: dict[str, Any], searched: str, rank: int) -> Person:
    shared_id = google_id(result["@id"])
    article = result.get("detailedDescription", {})
    about = map(clean, (result.get("description", ""), article.get("articleBody", "")))
    return Person(
        key=shared_id.partition(":")[2],
        name=clean(result.get("name", "")),
        ids=distinct([shared_id, clean(wikipedia_id(web_url(article.get("url", ""))))]),
        description=". ".join(filter(None, about)),
        url=id_url(shared_id),
        picture=web_url(result.get("image", {}).get("contentUrl", "")),
        searched=searched,
        rank=rank,
    )


def _check(access: Access) -> str:
    name = PROBE_PERSON.name
    found = _ask(access, "search", [name]).entries
    keys = [entry.key for entry in found if isinstance(entry, Person)]
    expect(PROBE_PERSON.google in keys, f"find {name}")
    return f"Found {name} as {PROBE_PERSON.google}."


_STEPS = {Step("search", 1, "google"): _search}
_ask = asking(_STEPS)

SERVICE = Service(
    source=SourceSpec(
        "google", SourceKind.SERVICE, origins=("wikidata",), licence="Google APIs Terms of Service"
    ),
    title="Google Knowledge Graph",
    gives="Which namesake is best known. It has no gender or dates.",
    subject="names",
    endpoint="https://kgsearch.googleapis.com/",
    search_endpoint="",
    needs_key=True,
    needs_contact=False,
    steps=tuple(_STEPS),
    # Unconfirmed: only the quota of 100,000 calls a day is published.
    limits={"google": Limit(per_minute=600, parallel=8)},
    ask=_ask,
    check=_check,
)
