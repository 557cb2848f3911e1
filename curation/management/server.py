"""The web server. It holds a request whole before any page sees it, so its size is checked here."""

import json
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.template.loader import get_template
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.utilities import RequestEntityTooLarge

from curation.importers.limits import MAX_FILE_BYTES
from voxledger.celery import app

_ENVELOPE_BYTES = 100_000
"""For what a form sends around its files."""


def listening(host: str, port: int) -> Any:
    sockets: dict[int, Any] = {}
    server = create_server(
        get_wsgi_application(),
        sockets,
        host=host,
        port=port,
        threads=8,
        max_request_body_size=MAX_FILE_BYTES + _ENVELOPE_BYTES,
        # Django reads the proxy's header, and only where there is a proxy.
        clear_untrusted_proxy_headers=not settings.HOSTS,
        asyncore_use_poll=True,
        connection_limit=500,
        ident="VoxLedger",
    )
    for each in sockets.values():
        if isinstance(each, BaseWSGIServer):
            each.channel_class = _Channel
    return server


def warm_up() -> None:
    """Does now what the first visitor to each page would wait for."""
    import_module("curation.jobs.tasks")
    # This loads the broker's libraries, and connects to nothing.
    _ = app.amqp, app.connection().transport, app.tasks
    folder = settings.ASSETS / "templates"
    for path in folder.rglob("*.html"):
        get_template(path.relative_to(folder).as_posix())


class _TooLarge(RequestEntityTooLarge):
    def to_response(self, ident: str | None = None) -> Any:
        body = json.dumps({"detail": self.body}).encode()
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], body


class _Parser(HTTPRequestParser):
    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if isinstance(self.error, RequestEntityTooLarge):
            most = MAX_FILE_BYTES // 10**6
            self.error = _TooLarge(f"A request may have {most:,} MB. Nothing was saved.")
            # Waitress would otherwise ask for the body that it is about to refuse.
            self.expect_continue = False
        return consumed


class _Channel(HTTPChannel):
    parser_class = _Parser
