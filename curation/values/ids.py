"""Ids that several sources share, written one way so that they can be compared."""

import re
from urllib.parse import quote

from curation.values.names import display_name

_WIKIDATA = re.compile(r"(?:https?://(?:www\.)?wikidata\.org/(?:entity|wiki)/)?(Q[1-9]\d*)", re.I)
_GOOGLE = re.compile(r"(?:kg:)?(/[mg]/\w+)")
_ARTICLE = re.compile(r"https?://(?:en\.wikipedia\.org/wiki|dbpedia\.org/(?:resource|page))/")


def wikidata_id(text: str) -> str:
    """From a QID or its URL; empty for anything else."""
    found = _WIKIDATA.fullmatch(text.strip())
    return f"wikidata:{found[1].upper()}" if found else ""


def google_id(text: str) -> str:
    """From a Freebase or Knowledge Graph id; empty for anything else."""
    found = _GOOGLE.fullmatch(text.strip())
    return f"google:{found[1]}" if found else ""


def wikipedia_id(text: str) -> str:
    """From an English Wikipedia title, its URL or its DBpedia URI; empty for other URLs."""
    title = _ARTICLE.sub("", text.strip()).partition("#")[0]
    if not title or "://" in title:
        return ""
    return "wikipedia:" + display_name(title)


def id_url(shared_id: str) -> str:
    scheme, _, value = shared_id.partition(":")
    prefix = {
        "wikidata": "https://www.wikidata.org/wiki/",
        "wikipedia": "https://en.wikipedia.org/wiki/",
        "google": "https://www.google.com/search?kgmid=",
    }[scheme]
    return prefix + quote(value.replace(" ", "_"), safe="/(),")
