"""Wikidata's query service and search, and DBpedia's endpoint, over a real SPARQL engine."""

import json
import re

from pyoxigraph import QueryResultsFormat

from tests.standins.graphs import dbpedia_store, wikidata_store
from tests.standins.server import Answer, json_answer

_RESULTS = "application/sparql-results+json"
_CONTACT = re.compile(r"\(.*(@|https?://).*\)")


def _run(store, request):
    if request.path != "/sparql":
        return Answer(404, b"No such page")
    if _RESULTS not in request.headers.get("Accept", ""):
        return Answer(406, b"Only JSON is served")
    try:
        body = store.query(request.get("query")).serialize(format=QueryResultsFormat.JSON)
    except SyntaxError as error:
        return Answer(400, str(error).encode())
    return Answer(200, body, {"Content-Type": _RESULTS})


class Wikidata:
    def load(self, world):
        self.world, self.store = world, wikidata_store(world)

    def answer(self, request):
        if not _CONTACT.search(request.headers.get("User-Agent", "")):
            return Answer(403, b"The User-Agent must give a contact")
        return self._search(request) if request.path == "/w/api.php" else _run(self.store, request)

    def _search(self, request):
        if request.get("format") != "json":
            return Answer(200, b"<html>Help</html>", {"Content-Type": "text/html"})
        text, limit = request.get("search"), int(request.get("limit", 7))
        if request.get("action") != "wbsearchentities" or not (text and request.get("language")):
            return json_answer({"error": {"code": "missingparam", "info": "A value is missing."}})
        hits = [
            {
                "id": person.qid,
                "label": person.name,
                "match": {
                    "type": "label" if name == person.name else "alias",
                    "language": person.language,
                    "text": name,
                },
            }
            for person, name in self.world.search(text)
            if person.qid
        ]
        return json_answer({"searchinfo": {"search": text}, "search": hits[:limit], "success": 1})


class DBpedia:
    """`typed_literals` writes literals as Virtuoso did until 2025."""

    row_limit = 10_000
    typed_literals = False

    def load(self, world):
        self.store = dbpedia_store(world)

    def answer(self, request):
        answer = _run(self.store, request)
        if answer.status != 200:
            return answer
        document = json.loads(answer.body)
        rows = document["results"]["bindings"]
        if len(rows) >= self.row_limit:
            del rows[self.row_limit :]
            answer.headers["X-SPARQL-MaxRows"] = str(self.row_limit)
        for term in (term for row in rows for term in row.values()):
            if self.typed_literals and "datatype" in term:
                term["type"] = "typed-literal"
        return json_answer(document, headers=answer.headers)
