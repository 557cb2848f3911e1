"""Text from a service, made fit to store and show."""

import re
from collections.abc import Iterable

# PostgreSQL refuses NUL, and a lone surrogate has no UTF-8 form.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_WEB_URL = re.compile(r"https?://[^\s/]\S*", re.I)
_PLAIN_COMMONS = re.compile(r"^http(?=://commons\.wikimedia\.org/)")


def clean(text: str) -> str:
    return _UNSTORABLE.sub("", text).strip()


def web_url(text: str) -> str:
    """Empty unless it is http(s): pages use these as links and pictures."""
    url = clean(text)
    return url if _WEB_URL.fullmatch(url) else ""


def commons_picture(urls: Iterable[str]) -> str:
    """The first of a person's pictures, over https and small: originals reach many megabytes."""
    url = _PLAIN_COMMONS.sub("https", min(filter(None, map(web_url, urls)), default=""))
    return f"{url}?width=300" if "/Special:FilePath/" in url and "?" not in url else url


def distinct(texts: Iterable[str], without: str = "") -> tuple[str, ...]:
    return tuple(sorted(set(texts) - {"", without}))
