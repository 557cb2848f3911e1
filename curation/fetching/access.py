"""A service's settings: from the Sources page, else from the environment, else its defaults."""

import os
from dataclasses import dataclass

from curation.errors import UserError
from curation.models import ServiceSetting
from curation.sources import SERVICES, Access, Limit, Service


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
        return ""

    def ready(self) -> "Connection":
        if self.missing:
            raise UserError(self.missing)
        return self

    def limit(self, lane: str) -> Limit:
        published = self.service.limits[lane]
        return Limit(self.per_minute, published.parallel) if self.per_minute else published


def connect(name: str) -> Connection:
    service = SERVICES[name]
    saved = ServiceSetting.objects.filter(service=name).first() or ServiceSetting()

    def from_environment(field: str) -> str:
        return os.environ.get(f"VOXLEDGER_{name}_{field}".upper(), "").strip()

    access = Access(
        saved.endpoint or from_environment("endpoint") or service.endpoint,
        # The operator's key must not follow an endpoint that was typed into a page.
        saved.key or ("" if saved.endpoint else from_environment("key")),
        saved.contact or os.environ.get("VOXLEDGER_CONTACT", "").strip(),
        saved.search_endpoint or from_environment("search_endpoint") or service.search_endpoint,
    )
    rate = from_environment("per_minute")
    return Connection(
        service, access, saved.per_minute or (int(rate) if rate.isdecimal() else None)
    )


def save_setting(name: str, *, key: str, forget_key: bool, **fields: object) -> None:
    """An empty key keeps the saved one, unless the endpoint changes: it was given for the old."""
    saved = ServiceSetting.objects.filter(service=name).first() or ServiceSetting()
    if not key and not forget_key and fields["endpoint"] == saved.endpoint:
        key = saved.key
    ServiceSetting.objects.update_or_create(service=name, defaults=fields | {"key": key})
