"""A service's settings: from the Sources page, else from the environment, else its defaults."""

import hashlib
import os
import re
from dataclasses import dataclass

from curation.errors import UserError
from curation.jobs import queue
from curation.models import Job, ServiceSetting
from curation.sources import SERVICES, Access, Limit, Service
from curation.sources.web import checked_endpoint

FASTEST = 1_000_000
"""Requests a minute."""
_KEY = re.compile(r"[!-~]{0,200}")
_LONGEST = 500


@dataclass(frozen=True)
class Connection:
    """`per_minute` replaces the service's own limits, as for a mirror that has none."""

    service: Service
    access: Access
    per_minute: int | None = None

    @property
    def name(self) -> str:
        return self.service.source.name

    @property
    def missing(self) -> str:
        """What the service needs before it can be asked, as a message."""
        for needed, given, what, variable in (
            (self.service.needs_key, self.access.key, "an API key", f"{self.name.upper()}_KEY"),
            (self.service.needs_contact, self.access.contact, "your contact address", "CONTACT"),
        ):
            if needed and not given:
                where = f"on the Sources page, or set VOXLEDGER_{variable}"
                return f"{self.service.title} needs {what}. Enter it {where}."
        if self.per_minute == 0:
            return f"VOXLEDGER_{self.name.upper()}_PER_MINUTE must be a whole number above 0."
        return ""

    def ready(self) -> "Connection":
        if self.missing:
            raise UserError(self.missing)
        return self

    def limit(self, lane: str) -> Limit:
        published = self.service.limits[lane]
        return Limit(self.per_minute, published.parallel) if self.per_minute else published

    def account(self, lane: str) -> str:
        """Whom a limit is on. Another endpoint or key does not wait out this one's quota."""
        whose = hashlib.sha256(f"{self.access.endpoint} {self.access.key}".encode())
        return f"{lane} {whose.hexdigest()[:8]}"

    def jobs(self) -> list[Job]:
        """The fetches from this service that are running or waiting."""
        unfinished = Job.objects.filter(lane=self.job_lane, state__in=Job.UNFINISHED)
        return list(unfinished.filter(cancel_requested=False))

    @property
    def job_lane(self) -> str:
        return f"fetch {self.name}"


def connect(name: str) -> Connection:
    service, saved = _service(name), _saved(name)

    def from_environment(field: str) -> str:
        return os.environ.get(f"VOXLEDGER_{name}_{field}".upper(), "").strip()

    access = Access(
        saved.endpoint or from_environment("endpoint") or service.endpoint,
        # The operator's key must not follow an endpoint that was typed into a page.
        saved.key or ("" if saved.endpoint else from_environment("key")),
        saved.contact or os.environ.get("VOXLEDGER_CONTACT", "").strip(),
        saved.search_endpoint or from_environment("search_endpoint") or service.search_endpoint,
    )
    return Connection(service, access, saved.per_minute or _rate(from_environment("per_minute")))


def save_setting(
    name: str,
    *,
    endpoint: str = "",
    search_endpoint: str = "",
    key: str = "",
    forget_key: bool = False,
    contact: str = "",
    per_minute: str = "",
) -> None:
    """An empty key keeps the saved one, unless the endpoint changes: it was given for the old."""
    _service(name)
    if any(len(t) > _LONGEST or not t.isprintable() for t in (endpoint, search_endpoint, contact)):
        raise UserError(f"An address is one line of at most {_LONGEST} characters.")
    for url in filter(None, (endpoint, search_endpoint)):
        checked_endpoint(url)
    if not _KEY.fullmatch(key):
        raise UserError("A key has only plain letters, digits and punctuation, and no spaces.")
    if _rate(per_minute) == 0:
        raise UserError(f"Requests a minute are a whole number from 1 to {FASTEST:,}.")
    saved = _saved(name)
    if key or forget_key or endpoint != saved.endpoint:
        saved.key = key
    saved.endpoint, saved.search_endpoint = endpoint, search_endpoint
    saved.contact, saved.per_minute = contact, _rate(per_minute)
    saved.save()
    for job in connect(name).jobs():
        queue.wake(job)


def _service(name: str) -> Service:
    if name not in SERVICES:
        raise UserError(f"There is no source {name!r}. There are {', '.join(SERVICES)}.")
    return SERVICES[name]


def _saved(name: str) -> ServiceSetting:
    return ServiceSetting.objects.filter(service=name).first() or ServiceSetting(service=name)


def _rate(text: str) -> int | None:
    """None where none is given, and 0 where it cannot be used."""
    if not text:
        return None
    return int(text) if re.fullmatch(r"[0-9]{1,7}", text) and int(text) <= FASTEST else 0
