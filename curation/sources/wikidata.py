"""Wikidata: the humans who bear a name, a search for names that none bears, then their items."""

import json
from typing import NamedTuple
from urllib.parse import urlencode

from curation.entries import Person, SourceKind, SourceSpec, Video
from curation.sources import sparql, web
from curation.sources.errors import Refused, TryAgain
from curation.sources.probes import PROBE_PERSON, expect, expect_birth_date
from curation.sources.service import Access, Limit, Reply, Service, Step, asking
from curation.sources.spellings import spellings
from curation.sources.text import clean
from curation.sources.wikidata_items import ENTITY, LANGUAGES, PATTERNS, PREFIXES, person
from curation.values.ids import wikidata_id
from curation.values.names import likeness

_BEARERS = {
    name: f"?value {predicate} ?subject . ?value wdt:P31 wd:Q5 ."
    for name, predicate in (("label", "rdfs:label"), ("alias", "skos:altLabel"))
}
_SEARCH_RESULTS = 7
_PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error", "cirrussearch")


class _Wanted(NamedTuple):
    """A subject of the step `items`: a QID, or a search's hit as a JSON list.

    `matched` is the label or alias that the search matched, which may be in any language.
    """

    qid: str
    searched: str = ""
    rank: int | None = None
    matched: str = ""


def _names(access: Access, names: list[str]) -> Reply:
    variants = {name: spellings(name) for name in names}
    texts = sorted({text for found in variants.values() for text in found})
    literals = [sparql.literal(text, language) for text in texts for language in LANGUAGES]
    bearers = sparql.facts(_identified(access), sparql.query(PREFIXES, literals, _BEARERS))
    follow_ups = []
    for name in names:
        facts = [bearers[text] for text in variants[name] if text in bearers]
        qids = [_qid(row.value) for found in facts for rows in found.values() for row in rows]
        follow_ups += [("items", qid) for qid in qids] or [("search", name)]
    return Reply([], follow_ups)


def _search(access: Access, names: list[str]) -> Reply:
    (name,) = names
    parameters = {
        "action": "wbsearchentities",
        "search": name,
        "language": "en",
        "type": "item",
        "limit": _SEARCH_RESULTS,
        "format": "json",
    }
    response = web.send(_identified(access), f"{access.search_endpoint}?{urlencode(parameters)}")
    reply = web.document(response)
    if "error" in reply:
        code = reply["error"]["code"]
        if code.startswith(_PASSING_ERRORS):
            raise TryAgain(f"The search is busy ({web.excerpt(code)}).", web.retry_after(response))
        raise Refused(f"The search was refused: {web.excerpt(reply['error'].get('info', code))}")
    follow_ups = []
    for rank, hit in enumerate(web.listed(reply["search"]), 1):
        wanted = _Wanted(_qid(hit["id"]), matched=clean(hit["match"]["text"]))
        # The search also matches the start of a longer name, which is no evidence of identity.
        if likeness(name, wanted.matched):
            wanted = wanted._replace(searched=name, rank=rank)
        follow_ups.append(("items", _subject(wanted)))
    return Reply([], follow_ups)


def _items(access: Access, subjects: list[str]) -> Reply:
    wanted = [_wanted(subject) for subject in subjects]
    items = sorted({f"wd:{one.qid}" for one in wanted})
    found = sparql.facts(_identified(access), sparql.query(PREFIXES, items, PATTERNS))
    entries: list[Person | Video] = []
    follow_ups = []
    for one in wanted:
        facts = found.get(ENTITY + one.qid)
        if facts is None:
            continue
        for merged_into in facts["redirect"]:
            follow_ups.append(("items", _subject(one._replace(qid=_qid(merged_into.value)))))
        if any(row.value == f"{ENTITY}Q5" for row in facts["class"]):
            entry = person(one.qid, facts, one.matched)
            entry.searched, entry.rank = one.searched, one.rank
            entries.append(entry)
    return Reply(entries, follow_ups)


def _subject(wanted: _Wanted) -> str:
    return json.dumps(wanted, ensure_ascii=False) if wanted.matched else wanted.qid


def _wanted(subject: str) -> _Wanted:
    """A curator may have pasted the subject."""
    try:
        qid, *hit = json.loads(subject) if subject.startswith("[") else [subject]
        return _Wanted(_qid(qid), *hit)
    except (AttributeError, TypeError, ValueError):
        raise Refused(f"{subject!r} is not a Wikidata id, which is Q and a number.") from None


def _qid(text: str) -> str:
    if not (shared_id := wikidata_id(text)):
        raise ValueError("Expected a QID.")
    return shared_id.partition(":")[2]


def _identified(access: Access) -> Access:
    if not access.contact.strip():
        raise Refused("Wikidata requires your e-mail address or web page. Enter it as the contact.")
    return access


def _check(access: Access) -> str:
    name, qid = PROBE_PERSON.name, PROBE_PERSON.qid
    for step, how in (("names", "by label"), ("search", "by search")):
        follow_ups = _ask(access, step, [name]).follow_ups
        qids = [_wanted(subject).qid for then, subject in follow_ups if then == "items"]
        expect(qid in qids, f"find {name} {how}")
    return expect_birth_date(_ask(access, "items", [qid]).entries)


# The batch sizes are unconfirmed. A query that times out asks for half.
_STEPS = {
    Step("names", 100, "wikidata-query"): _names,
    Step("search", 1, "wikidata-api"): _search,
    Step("items", 150, "wikidata-query"): _items,
}
_ask = asking(_STEPS)

SERVICE = Service(
    source=SourceSpec("wikidata", SourceKind.SERVICE, licence="CC0 1.0"),
    title="Wikidata",
    gives="Gender, birth, death and citizenship of everyone who bears a name.",
    subject="names",
    endpoint="https://query.wikidata.org/sparql",
    search_endpoint="https://www.wikidata.org/w/api.php",
    needs_key=False,
    needs_contact=True,
    steps=tuple(_STEPS),
    limits={
        # No request rate is published, but 30 errors a minute are the most allowed.
        "wikidata-query": Limit(per_minute=30, parallel=5),
        # The rate is for clients that give a contact; `parallel` is unconfirmed.
        "wikidata-api": Limit(per_minute=200, parallel=3),
    },
    ask=_ask,
    check=_check,
)
