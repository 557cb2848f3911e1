"""Plain SPARQL 1.1 that suits Blazegraph, QLever and Virtuoso alike."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from io import BytesIO
from typing import Any, NamedTuple
from urllib.error import HTTPError

from curation.sources import web
from curation.sources.errors import Refused, TryAgain
from curation.sources.service import Access
from curation.sources.text import clean

_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
_AFTER_BACKSLASH = re.compile(r"(?<=\\)[uU]")
_TIMED_OUT = re.compile(rb"TimeoutException|timed out|estimated execution time", re.I)
_PARTIAL_HEADERS = ("X-SPARQL-Anytime", "X-SPARQL-MaxRows")


class Row(NamedTuple):
    """`language` is that of `detail` where there is one, otherwise of `value`."""

    value: str
    detail: str = ""
    language: str = ""


Facts = defaultdict[str, list[Row]]
"""One subject's rows, sorted, by the name of the pattern that they match."""


def literal(text: str, language: str) -> str:
    # Some engines expand \u0022 before they parse, even after an escaped backslash.
    escaped = _AFTER_BACKSLASH.sub(lambda u: f"\\U{ord(u[0]):08X}", text.translate(_ESCAPES))
    return f'"{escaped}"@{language}'


def query(prefixes: Mapping[str, str], subjects: Iterable[str], patterns: Mapping[str, str]) -> str:
    """Each pattern leads from `?subject` to `?value`, and perhaps to `?detail`.

    A union gives a row for each value, where one pattern would give their cross product. Every
    branch is a subquery with its own VALUES: QLever does not push them into a union, and
    Blazegraph only starts from those at the top of a query.
    """
    values = " ".join(subjects)
    branches = (
        f'{{ SELECT ?subject ("{name}" AS ?fact) ?value {"?detail" * ("?detail" in pattern)} '
        f"WHERE {{\n  VALUES ?subject {{ {values} }}\n  {pattern}\n}} }}"
        for name, pattern in patterns.items()
    )
    head = "".join(f"PREFIX {prefix}: <{iri}>\n" for prefix, iri in prefixes.items())
    union = "\nUNION\n".join(branches)
    return f"{head}SELECT * WHERE {{\n{union}\n}}"


def facts(access: Access, text: str, row_limit: float = math.inf) -> dict[str, Facts]:
    """Runs a `query`. Subjects that match nothing are absent."""
    rows = select(access, text)
    if len(rows) >= row_limit:
        raise TryAgain("The reply reached the endpoint's row limit.", too_big=True)
    found: dict[str, Facts] = {}
    for subject, name, row in sorted(set(map(_read, rows))):
        found.setdefault(subject, defaultdict(list))[name].append(row)
    return found


def select(access: Access, text: str) -> list[dict[str, Any]]:
    """The bindings of a complete result."""
    response = web.receive(lambda: _open(access, text), access.timeout, divisible=True)
    headers = response.headers
    if (
        response.status == 206
        or headers.get("X-SQL-State") == "S1TAT"
        or any(header in headers for header in _PARTIAL_HEADERS)
    ):
        raise TryAgain("The endpoint sent only part of the result.", too_big=True)
    # Time-outs come as 200, 429, 500 or 504, depending on the engine.
    too_big = response.status in (413, 414, 504) or bool(_TIMED_OUT.search(response.body))
    return web.listed(web.document(response, too_big=too_big)["results"]["bindings"])


def _read(binding: Mapping[str, Any]) -> tuple[str, str, Row]:
    value, detail = binding["value"], binding.get("detail")
    # A blank node's label differs from one reply to the next.
    text = "" if value["type"] == "bnode" else clean(value["value"])
    row = Row(text, clean(detail["value"]) if detail else "", (detail or value).get("xml:lang", ""))
    return binding["subject"]["value"], binding["fact"]["value"], row


def _open(access: Access, text: str) -> Any:
    from SPARQLWrapper import JSON, POST, SPARQLWrapper
    from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

    client = SPARQLWrapper(web.checked_endpoint(access.endpoint), agent=web.user_agent(access))
    client.setMethod(POST)
    client.setReturnFormat(JSON)
    client.setOnlyConneg(True)
    client.setTimeout(math.ceil(access.timeout))
    client.setQuery(text)
    try:
        stream = client.query().response
    except SPARQLWrapperException as error:
        # The library keeps the body of some errors, but leaves their status and headers behind.
        cause = error.__context__
        if not isinstance(cause, HTTPError):
            raise
        said = str(error).partition("Response:")[2].strip().removeprefix("b")
        return HTTPError(cause.url, cause.code, "", cause.headers, BytesIO(said.encode()))
    if stream.url != access.endpoint:
        # urllib follows a redirect without the query, so whatever came back is no answer.
        stream.close()
        raise Refused(f"The endpoint redirects to {web.excerpt(stream.url)}. Check its address.")
    return stream
