"""DBpedia: the people whom a name leads to as a Wikipedia title, then their facts."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from curation.entries import Field, Person, SourceKind, SourceSpec, Statement
from curation.sources import sparql
from curation.sources.probes import PROBE_PERSON, expect, expect_birth_date
from curation.sources.service import Access, Limit, Reply, Service, Step, asking
from curation.sources.spellings import spellings
from curation.sources.text import clean, commons_picture, distinct
from curation.values.countries import country_statements
from curation.values.dates import date_statement
from curation.values.genders import gender_statement
from curation.values.ids import wikidata_id, wikipedia_id
from curation.values.names import likeness, split_qualifier, words

_RESOURCE = "http://dbpedia.org/resource/"
_PREFIXES = {
    "dbo": "http://dbpedia.org/ontology/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "owl": "http://www.w3.org/2002/07/owl#",
}
_ROW_LIMIT = 10_000
# DBpedia's IRIs escape these and leave all other letters as they are.
_ESCAPED = re.compile(
    r'[\x00-\x20"#%<>?\[\\\]^`{|}\x7f-\xa0\ue000-\uf8ff\ufdd0-\ufdef\ufff0-\uffff]'
)
_YEAR = re.compile(r"-?\d+")

_ROUTES = {
    "page": "?subject a dbo:Person . BIND(?subject AS ?value)",
    "redirect": "?subject dbo:wikiPageRedirects ?value . ?value a dbo:Person .",
    "listed": "?subject dbo:wikiPageDisambiguates ?value . ?value a dbo:Person .",
    "listed after redirect": "?subject dbo:wikiPageRedirects ?page . "
    "?page dbo:wikiPageDisambiguates ?value . ?value a dbo:Person .",
}
_PROPERTIES = (
    "dbo:birthDate, dbo:birthYear, dbo:deathDate, dbo:deathYear, dbo:nationality, "
    "dbo:citizenship, dbo:description, dbo:thumbnail, dbo:gender, foaf:gender"
)
_PATTERNS = {
    "person": _ROUTES["page"],
    "property": f"?subject ?detail ?value . FILTER(?detail IN ({_PROPERTIES})) "
    'FILTER(isIRI(?value) || LANG(?value) = "" || LANG(?value) = "en")',
    "item": "?subject owl:sameAs ?value . "
    'FILTER(STRSTARTS(STR(?value), "http://www.wikidata.org/entity/"))',
    "redirect": "?value dbo:wikiPageRedirects ?subject .",
}


def _names(access: Access, names: list[str]) -> Reply:
    pages = {name: _pages(name) for name in names}
    found = _facts(access, sorted({iri for iris in pages.values() for iri in iris}), _ROUTES)
    follow_ups = [
        ("people", _title(row.value))
        for name in names
        for iri in pages[name]
        for route, rows in found.get(iri, {}).items()
        for row in rows
        # A disambiguation page also lists people who share only part of the name.
        if not route.startswith("listed") or likeness(name, _title(row.value))
    ]
    return Reply([], follow_ups)


def _people(access: Access, titles: list[str]) -> Reply:
    found = _facts(access, [_iri(title) for title in titles], _PATTERNS)
    return Reply([_person(iri, facts) for iri, facts in found.items() if facts["person"]], [])


def _facts(access: Access, iris: list[str], patterns: dict[str, str]) -> dict[str, sparql.Facts]:
    query = sparql.query(_PREFIXES, [f"<{iri}>" for iri in iris], patterns)
    return sparql.facts(access, query, _ROW_LIMIT)


def _pages(name: str) -> list[str]:
    """Wikipedia's titles begin with a capital."""
    titles = [text[0].upper() + text[1:] for text in spellings(name)]
    return [_iri(title + suffix) for title in titles for suffix in ("", " (disambiguation)")]


def _iri(title: str) -> str:
    return _RESOURCE + _ESCAPED.sub(lambda found: quote(found[0]), title.replace(" ", "_"))


def _title(text: str) -> str:
    """A resource's title; any other text as it is."""
    if not text.startswith(_RESOURCE):
        return text
    return clean(unquote(text.removeprefix(_RESOURCE)).replace("_", " "))


def _person(iri: str, facts: sparql.Facts) -> Person:
    def said(*properties: str) -> list[str]:
        rows = facts["property"]
        return [row.value for row in rows if row.detail.rpartition("/")[2] in properties]

    name, qualifier = split_qualifier(_title(iri))
    statements = {
        *(gender_statement(_title(text)) for text in said("gender")),
        *_dates(Field.BIRTH_DATE, said("birthDate"), said("birthYear")),
        *_dates(Field.DEATH_DATE, said("deathDate"), said("deathYear")),
        *(
            statement
            for text in said("nationality", "citizenship")
            for statement in country_statements(_title(text))
        ),
    }
    # Of several items all but one are someone or something else, and nothing says which.
    items = distinct(wikidata_id(row.value) for row in facts["item"])
    # Wikipedia also redirects relatives to a celebrity, so an alias must keep the first name.
    redirects = [_title(row.value) for row in facts["redirect"]]
    aliases = [title for title in redirects if words(title)[:1] == words(name)[:1]]
    return Person(
        key=_title(iri),
        name=name,
        statements=sorted(statements),
        aliases=distinct(aliases, without=name),
        ids=distinct([clean(wikipedia_id(iri)), *(items if len(items) == 1 else ())]),
        description=min(said("description"), default=qualifier),
        url="https://dbpedia.org/page/" + quote(_title(iri).replace(" ", "_"), safe="/(),"),
        picture=commons_picture(said("thumbnail")),
    )


def _dates(field: Field, dates: list[str], years: list[str]) -> Iterator[Statement]:
    """Each date once, whether padded or not, and any year that no date repeats."""
    read = [date_statement(field, text) for text in dates]
    for text in years:
        # A year is sometimes written as a whole timestamp.
        year = _YEAR.match(text) if not text.startswith("--") else None
        statement = date_statement(field, year[0] if year else text)._replace(raw=text)
        if not any(statement.value and one.value.startswith(statement.value) for one in read):
            read.append(statement)
    yield from {one.value or one.raw: one for one in reversed(read)}.values()


def _check(access: Access) -> str:
    name = PROBE_PERSON.name
    expect(("people", name) in _ask(access, "names", [name]).follow_ups, f"find {name}")
    return expect_birth_date(_ask(access, "people", [name]).entries)


_STEPS = {Step("names", 150, "dbpedia"): _names, Step("people", 120, "dbpedia"): _people}
_ask = asking(_STEPS)

SERVICE = Service(
    source=SourceSpec("dbpedia", SourceKind.SERVICE, licence="CC BY-SA 3.0"),
    title="DBpedia",
    gives="Birth and death dates from Wikipedia. It rarely has a gender.",
    subject="names",
    endpoint="https://dbpedia.org/sparql",
    search_endpoint="",
    needs_key=False,
    needs_contact=False,
    steps=tuple(_STEPS),
    # Far below the published 100 a second and 50 connections, since these queries are large.
    limits={"dbpedia": Limit(per_minute=120, parallel=4)},
    ask=_ask,
    check=_check,
)
