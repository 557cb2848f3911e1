"""A world as RDF, in the shapes that Wikidata and DBpedia give it."""

import re
from collections import defaultdict
from urllib.parse import quote
from zlib import crc32

from pyoxigraph import Literal, NamedNode, Quad, Store

from curation.values.countries import country_statements
from curation.values.names import split_qualifier
from tests.standins.world import UNKNOWN, claims

_PREFIXES = {
    "data": "http://www.wikidata.org/",
    "wd": "http://www.wikidata.org/entity/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "p": "http://www.wikidata.org/prop/",
    "ps": "http://www.wikidata.org/prop/statement/",
    "psv": "http://www.wikidata.org/prop/statement/value/",
    "wikibase": "http://wikiba.se/ontology#",
    "wikipedia": "https://en.wikipedia.org/",
    "commons": "http://commons.wikimedia.org/wiki/Special:FilePath/",
    "dbo": "http://dbpedia.org/ontology/",
    "dbr": "http://dbpedia.org/resource/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
_GENDERS = {"male": "Q6581097", "female": "Q6581072", "trans woman": "Q1052281"}
_DATE = re.compile(r"(-?)(\d+)(?:-(\d\d))?(?:-(\d\d))?")


def wikidata_store(world):
    return _store(triple for one in world.people if one.qid for triple in _item(one))


def dbpedia_store(world):
    people = [person for person in world.people if person.title]
    return _store([*(t for person in people for t in _resource(person)), *_listings(people)])


def article_url(title):
    return _PREFIXES["wikipedia"] + "wiki/" + quote(title.replace(" ", "_"), safe="/(),:")


def _store(triples):
    store = Store()
    store.extend(Quad(*map(_term, triple)) for triple in triples)
    return store


def _term(term):
    if not isinstance(term, str):
        return term
    prefix, _, rest = term.partition(":")
    return NamedNode(_PREFIXES[prefix] + rest if prefix in _PREFIXES else term)


def _typed(value, datatype):
    return Literal(str(value), datatype=_term(f"xsd:{datatype}"))


def _item(person):
    item = f"wd:{person.qid}"
    yield item, "wdt:P31", "wd:Q5" if person.human else "wd:Q215380"
    yield item, "rdfs:label", Literal(person.name, language=person.language)
    yield item, "rdfs:label", Literal("別名", language="ja")
    yield item, "wikibase:sitelinks", _typed(person.sitelinks, "integer")
    for alias in person.aliases:
        yield item, "skos:altLabel", Literal(alias, language=person.language)
    for old in person.merged_qids:
        yield f"wd:{old}", "owl:sameAs", item
    if person.description:
        yield item, "schema:description", Literal(person.description, language="en")
    if person.picture:
        yield item, "wdt:P18", f"commons:{quote(person.picture)}"
    if person.google:
        yield item, "wdt:P646" if person.google[1] == "m" else "wdt:P2671", Literal(person.google)
    if person.title:
        yield article_url(person.title), "schema:about", item
        yield article_url(person.title), "schema:isPartOf", "wikipedia:"
    yield from _statements(person.qid, "P21", person.gender)
    yield from _statements(person.qid, "P27", person.countries)
    yield from _statements(person.qid, "P106", list(person.occupations))
    yield from _statements(person.qid, "P569", person.born)
    yield from _statements(person.qid, "P570", person.died)


def _statements(qid, prop, given):
    given = claims(given)
    best = "preferred" if any(claim.rank == "preferred" for claim in given) else "normal"
    for number, claim in enumerate(given):
        key = f"{qid}-{prop}-{number}"
        statement = f"wd:statement/{key}"
        if claim.value == UNKNOWN:
            value = f"data:.well-known/genid/{key}"
        elif prop in ("P569", "P570"):
            value, precision = _time(claim)
            yield statement, f"psv:{prop}", f"data:value/{key}"
            yield f"data:value/{key}", "wikibase:timeValue", value
            yield f"data:value/{key}", "wikibase:timePrecision", _typed(precision, "integer")
        else:
            value = "wd:" + _GENDERS.get(claim.value, f"Q{10**10 + crc32(claim.value.encode())}")
            yield value, "rdfs:label", Literal(claim.value, language="en")
            if prop == "P27" and (code := country_statements(claim.value)[0].value):
                yield value, "wdt:P297", Literal(code)
        yield f"wd:{qid}", f"p:{prop}", statement
        yield statement, f"ps:{prop}", value
        yield statement, "wikibase:rank", f"wikibase:{claim.rank.title()}Rank"
        if claim.rank == best:
            yield statement, "rdf:type", "wikibase:BestRank"
            yield f"wd:{qid}", f"wdt:{prop}", value


def _time(claim):
    sign, year, month, day = _DATE.fullmatch(claim.value).groups()
    text = f"{sign}{year:0>4}-{month or '01'}-{day or '01'}T00:00:00Z"
    return _typed(text, "dateTime"), claim.precision or (11 if day else 10 if month else 9)


def _page(title):
    kept = "!$&'()*+,/:;=@"
    letters = (c if c > "\xa0" and c.isprintable() else quote(c, kept) for c in title)
    return "dbr:" + "".join(letters).replace("%20", "_")


def _resource(person):
    page = _page(person.title)
    yield page, "rdf:type", "dbo:Person" if person.human else "dbo:Band"
    yield page, "rdfs:label", Literal(person.title, language="en")
    yield page, "owl:sameAs", "http://de.dbpedia.org/resource/Seite"
    yield page, "dbo:description", Literal("Beschreibung", language="de")
    if person.qid:
        yield page, "owl:sameAs", f"wd:{person.qid}"
    if person.description:
        yield page, "dbo:description", Literal(person.description, language="en")
    if person.picture:
        yield page, "dbo:thumbnail", f"commons:{quote(person.picture)}?width=300"
    for title in person.redirects:
        yield _page(title), "dbo:wikiPageRedirects", page
    for prop, texts in (_infobox(person) if person.dbpedia is None else person.dbpedia).items():
        for text in texts:
            yield page, prop, _value(prop, text)


def _infobox(person):
    values = {}
    for event, given in (("birth", person.born), ("death", person.died)):
        dates = [_DATE.fullmatch(claim.value) for claim in claims(given)[:1]]
        for date in filter(None, dates):
            values[f"dbo:{event}Year"] = [f"{date[1]}{date[2]:0>4}"]
            values[f"dbo:{event}Date"] = [date[0]] if date[4] else []
    return values


def _value(prop, text):
    if text.startswith(("http://", "dbr:", "wd:", "javascript:")):
        return text
    if prop.endswith(("Date", "Year")):
        return _typed(text, "date" if prop.endswith("Date") else "gYear")
    return Literal(text, language="en")


def _listings(people):
    """A disambiguation page has the bare name, unless someone's article has it."""
    taken = {title for person in people for title in (person.title, *person.redirects)}
    listed = defaultdict(list)
    for person in people:
        name, qualifier = split_qualifier(person.title)
        if qualifier:
            listed[f"{name} (disambiguation)" if name in taken else name].append(person.title)
    for listing, titles in listed.items():
        for title in titles:
            yield _page(listing), "dbo:wikiPageDisambiguates", _page(title)
