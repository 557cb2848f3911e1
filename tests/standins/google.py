"""Google's Knowledge Graph and YouTube, which hold requests to their discovery documents."""

import json
from functools import cache

from googleapiclient.discovery_cache import get_static_doc

from tests.standins.graphs import article_url
from tests.standins.server import Answer, json_answer

KEY = "stand-in-key-5f3a9c71"


def google_error(status, reason, message, detail=""):
    error = {"code": status, "message": message}
    if reason:
        error["errors"] = [{"domain": "global", "reason": reason, "message": message}]
    if detail:
        error["details"] = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": detail}]
    return json_answer({"error": error}, status)


BAD_KEY = google_error(400, "badRequest", "API key not valid.", detail="API_KEY_INVALID")


@cache
def _discovery(api, version):
    return json.loads(get_static_doc(api, version))


def _refusal(request, api, version, resource, name):
    document = _discovery(api, version)
    method = document["resources"][resource]["methods"][name]
    if (request.method, request.path) != (method["httpMethod"], "/" + method["path"]):
        return Answer(404, b"<html>No such method</html>")
    if request.headers.get("X-Goog-Api-Key", request.get("key")) != KEY:
        return BAD_KEY
    known = document["parameters"] | method["parameters"]
    wrong = [
        name
        for name in sorted({*known, *request.parameters})
        if name not in known or not _allowed(request.parameters.get(name, []), known[name])
    ]
    return google_error(400, "invalidParameter", f"Invalid: {wrong}") if wrong else None


def _allowed(values, rule):
    if (not values and rule.get("required")) or (len(values) > 1 and not rule.get("repeated")):
        return False
    choices = ("true", "false") if rule["type"] == "boolean" else rule.get("enum", values)
    return all(one in choices and (rule["type"] != "integer" or one.isdigit()) for one in values)


def _split(request, name):
    return [part for value in request.parameters.get(name, []) for part in value.split(",")]


class KnowledgeGraph:
    def load(self, world):
        self.world = world

    def answer(self, request):
        if refusal := _refusal(request, "kgsearch", "v1", "entities", "search"):
            return refusal
        if not request.get("query"):
            return google_error(400, "badRequest", "A query is required.")
        only_people = request.parameters.get("types") == ["Person"]
        found = [
            {"@type": "EntitySearchResult", "result": _entity(one), "resultScore": one.sitelinks}
            for one, _ in self.world.search(request.get("query"))
            if one.google and (one.human or not only_people)
        ]
        limit = int(request.get("limit", 20))
        return json_answer({"@type": "ItemList", "itemListElement": found[:limit]})


def _entity(person):
    kind = "Person" if person.human else "MusicGroup"
    entity = {"@id": f"kg:{person.google}", "name": person.name, "@type": ["Thing", kind]}
    if person.occupations:
        entity["description"] = person.occupations[0].capitalize()
    if person.title:
        url = article_url(person.title)
        entity["detailedDescription"] = {"articleBody": person.description, "url": url}
    if person.picture:
        entity["image"] = {"contentUrl": f"https://pictures.invalid{person.google}"}
    return entity


class YouTube:
    def load(self, world):
        self.videos = world.videos

    def answer(self, request):
        if refusal := _refusal(request, "youtube", "v3", "videos", "list"):
            return refusal
        parts, ids = _split(request, "part"), _split(request, "id")
        if not set(parts) <= set(_discovery("youtube", "v3")["schemas"]["Video"]["properties"]):
            return google_error(400, "unknownPart", f"Invalid: {parts}")
        if not 1 <= len(ids) <= 50:
            return google_error(400, "invalidFilters", "Give 1 to 50 ids.")
        items = [
            {"kind": "youtube#video", "id": video}
            | {part: value for part, value in _parts(self.videos[video]).items() if part in parts}
            for video in ids
            if video in self.videos
        ]
        return json_answer({"kind": "youtube#videoListResponse", "items": items})


def _parts(upload):
    parts = {
        "snippet": {
            "publishedAt": upload.published,
            "title": upload.title,
            "description": upload.description,
        },
        "contentDetails": {"duration": upload.duration},
        "recordingDetails": {"recordingDate": upload.recorded} if upload.recorded else {},
    }
    if upload.live:
        start, end = upload.live
        parts["liveStreamingDetails"] = {"actualStartTime": start, "actualEndTime": end}
    return parts
