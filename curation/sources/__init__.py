"""Clients of the outside services. They know no database, and never sleep or retry."""

from curation.sources import dbpedia, google, wikidata, youtube
from curation.sources.errors import OutOfQuota, Refused, ServiceError, TryAgain
from curation.sources.service import Access, Limit, Reply, Service, Step

__all__ = [
    "SERVICES",
    "Access",
    "Limit",
    "OutOfQuota",
    "Refused",
    "Reply",
    "Service",
    "ServiceError",
    "Step",
    "TryAgain",
]

SERVICES: dict[str, Service] = {
    service.source.name: service
    for service in (
        wikidata.SERVICE,
        dbpedia.SERVICE,
        google.SERVICE,
        youtube.SERVICE,
    )
}
