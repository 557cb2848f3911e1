"""The outside services, and fetching from them."""

from typing import Any

from django.http import Http404
from django.views.decorators.debug import sensitive_variables

from curation.api.base import InCorpus, Resource, operation, route
from curation.api.serializers import sources as shapes
from curation.api.serializers.imports import JobSerializer
from curation.errors import UserError
from curation.fetching.access import Connection, connect, save_setting
from curation.fetching.fetch import Standing, standings, start_fetches
from curation.fetching.lookup import check_job_for
from curation.jobs import queue
from curation.models import Job
from curation.sources import SERVICES


class Sources(Resource):
    filter_backends = ()
    lookup_field = "name"
    lookup_value_regex = "[^/]+"

    @property
    def service(self) -> str:
        if self.kwargs["name"] not in SERVICES:
            raise Http404
        return str(self.kwargs["name"])

    @operation(shapes.SourceSerializer, paged=True)
    def list(self) -> Any:
        """The outside services. Their settings hold for every corpus; a key is never returned."""
        return [connect(name) for name in SERVICES]

    @operation(shapes.SourceSerializer)
    def retrieve(self) -> Connection:
        """One service, with the settings that are in force."""
        return connect(self.service)

    @operation(shapes.SourceSerializer, takes=shapes.Settings)
    @sensitive_variables()
    def update(self, per_minute: int | None, **typed: Any) -> Connection:
        """Replaces the service's settings."""
        rate = "" if per_minute is None else str(per_minute)
        save_setting(self.service, per_minute=rate, **typed)
        return connect(self.service)

    @route("post")
    @operation(JobSerializer, 202)
    def check(self) -> Job:
        """Asks the service one question, to see that it works."""
        return queue.announce(check_job_for(self.service, self.user.username))


class Fetches(InCorpus):
    filter_backends = ()

    @operation(shapes.Fetches, 202, takes=shapes.NewFetch)
    def create(self, sources: list[str]) -> dict[str, Any]:
        """Sends the corpus's names or YouTube ids to the services."""
        jobs, reasons = start_fetches(self.corpus, sources, self.user.username)
        if not jobs:
            raise UserError(" ".join(reasons))
        return {"jobs": jobs, "left_out": reasons}

    @operation(shapes.Standing, paged=True)
    def list(self) -> list[Standing]:
        """For each service, the corpus's last fetch and one that is under way."""
        return standings(self.corpus)
