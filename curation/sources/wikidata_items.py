"""What is asked about a Wikidata item, and how the answers become a record."""

import re
from collections.abc import Iterator

from curation.entries import Field, Person, Statement
from curation.sources.sparql import Facts, Row
from curation.sources.text import clean, commons_picture, distinct
from curation.values.countries import country_statements
from curation.values.dates import date_statement
from curation.values.genders import gender_statement
from curation.values.ids import google_id, id_url, wikidata_id, wikipedia_id

ENTITY = "http://www.wikidata.org/entity/"
PREFIXES = {
    "owl": "http://www.w3.org/2002/07/owl#",
    "p": "http://www.wikidata.org/prop/",
    "psv": "http://www.wikidata.org/prop/statement/value/",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "wd": ENTITY,
    "wdt": "http://www.wikidata.org/prop/direct/",
    "wikibase": "http://wikiba.se/ontology#",
}
# English labels are being deleted wherever the one for all languages says the same.
LANGUAGES = ("en", "mul")

_UNKNOWN = "unknown value"
_TIME = re.compile(r"\+?(-?\d+)(-\d\d)?(-\d\d)?")
_PRECISIONS = {10: "month", 9: "year", 8: "decade", 7: "century", 6: "millennium"}
# Anyone can edit a label, so the common values do not rest on theirs.
_GENDERS = {
    "Q6581097": "male",
    "Q6581072": "female",
    "Q2449503": "trans man",
    "Q1052281": "trans woman",
    "Q15145778": "cis man",
    "Q15145779": "cis woman",
    "Q48270": "non-binary",
    "Q1097630": "intersex",
    "Q18116794": "genderfluid",
}


def _readable(variable: str) -> str:
    return "FILTER(" + " || ".join(f'LANG({variable}) = "{code}"' for code in LANGUAGES) + ")"


def _labelled(prop: str) -> str:
    label = f"?value rdfs:label ?detail {_readable('?detail')}"
    return f"?subject wdt:{prop} ?value . OPTIONAL {{ {label} }}"


def _dated(field: Field, prop: str) -> dict[str, str]:
    """Only the statement has a date's precision, and an unknown value has no value node."""
    return {
        field: f"?subject p:{prop} ?statement . ?statement psv:{prop} ?node . "
        "?node wikibase:timeValue ?value ; wikibase:timePrecision ?detail . "
        "?statement a wikibase:BestRank .",
        f"unknown {field}": f"?subject wdt:{prop} ?value . FILTER(!isLiteral(?value))",
    }


# `wdt:` and `BestRank` both mean preferred statements if any, else normal, never deprecated.
PATTERNS = {
    "class": "?subject wdt:P31 ?value .",
    "redirect": "?subject owl:sameAs ?value .",
    "label": f"?subject rdfs:label ?value . {_readable('?value')}",
    "alias": f"?subject skos:altLabel ?value . {_readable('?value')}",
    "description": '?subject schema:description ?value . FILTER(LANG(?value) = "en")',
    "sitelinks": "?subject wikibase:sitelinks ?value .",
    "article": "?value schema:about ?subject ; schema:isPartOf <https://en.wikipedia.org/> .",
    "picture": "?subject wdt:P18 ?value .",
    "freebase": "?subject wdt:P646 ?value .",
    "google": "?subject wdt:P2671 ?value .",
    "gender": _labelled("P21"),
    "occupation": _labelled("P106"),
    "country": _labelled("P27"),
    "country code": "?subject wdt:P27 ?value . ?value wdt:P297 ?detail .",
    **_dated(Field.BIRTH_DATE, "P569"),
    **_dated(Field.DEATH_DATE, "P570"),
}


def person(qid: str, facts: Facts, matched: str = "") -> Person:
    """`matched` is a further name of the item."""
    labels = [row.value for row in _english_first(facts["label"])]
    name = labels[0] if labels else matched
    statements = {
        *_genders(facts),
        *_dates(facts, Field.BIRTH_DATE),
        *_dates(facts, Field.DEATH_DATE),
        *_nationalities(facts),
    }
    ids = [
        wikidata_id(qid),
        *(google_id(row.value) for row in facts["freebase"] + facts["google"]),
        *(clean(wikipedia_id(row.value)) for row in facts["article"]),
    ]
    return Person(
        key=qid,
        name=name,
        statements=sorted(statements),
        aliases=distinct([*labels, matched, *(row.value for row in facts["alias"])], without=name),
        ids=distinct(ids),
        description=_description(facts),
        url=id_url(wikidata_id(qid)),
        picture=commons_picture(
            row.value for row in facts["picture"] if "/genid/" not in row.value
        ),
        sitelinks=max((int(row.value) for row in facts["sitelinks"]), default=None),
    )


def _english_first(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: row.language != "en")


def _labels(rows: list[Row]) -> dict[str, str]:
    """By QID, which is empty for an unknown value."""
    labels: dict[str, str] = {}
    for row in _english_first(rows):
        qid = wikidata_id(row.value).partition(":")[2]
        labels.setdefault(qid, row.detail)
    return labels


def _description(facts: Facts) -> str:
    described = min((row.value for row in facts["description"]), default="")
    occupations = distinct(_labels(facts["occupation"]).values())
    unsaid = [one for one in occupations if not re.search(rf"\b{re.escape(one)}\b", described)]
    return "; ".join(filter(None, [described, ", ".join(unsaid)]))


def _genders(facts: Facts) -> Iterator[Statement]:
    for qid, label in _labels(facts["gender"]).items():
        term = _GENDERS.get(qid, label)
        yield gender_statement(term) if term else Statement(Field.GENDER, qid or _UNKNOWN, "")


def _nationalities(facts: Facts) -> Iterator[Statement]:
    codes = _labels(facts["country code"])
    for qid, label in _labels(facts["country"]).items():
        raw = label or qid or _UNKNOWN
        read = [said for said in country_statements(codes.get(qid) or label) if said.value]
        # One citizenship is one country, whatever parts a former state's name has.
        yield Statement(Field.NATIONALITY, raw, read[0].value if len(read) == 1 else "")


def _dates(facts: Facts, field: Field) -> Iterator[Statement]:
    """RDF writes every date in full, with 1 for a month or day that is not known."""
    if facts[f"unknown {field}"]:
        yield Statement(field, _UNKNOWN, "")
    for row in facts[field]:
        precision = int(row.detail)
        if precision >= 11:
            yield date_statement(field, row.value)
            continue
        raw = f"{row.value} ({_PRECISIONS.get(precision, 'coarser')})"
        parts = _TIME.match(row.value)
        if parts and precision >= 9:
            known = parts[1] + (parts[2] or "" if precision == 10 else "")
            yield date_statement(field, known)._replace(raw=raw)
        else:
            yield Statement(field, raw, "")
