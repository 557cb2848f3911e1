"""Freezing, downloading and comparing releases."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema

from curation.api.base import InCorpus, Listed, Resource, operation, route
from curation.api.serializers import releases as shapes
from curation.api.serializers.imports import JobSerializer
from curation.jobs import queue
from curation.models import Exclusion, Job, Release
from curation.releases import compare, comparisons, exclusions
from curation.releases.export import zipped
from curation.releases.formats import FORMATS
from curation.releases.freeze import job_for
from curation.releases.options import Options


class Releases(InCorpus, Listed):
    """Frozen releases, newest first."""

    queryset = Release.objects.none()
    serializer_class = shapes.ReleaseSerializer
    lookup_field = "version"
    lookup_value_regex = "[^/]+"

    def get_queryset(self) -> QuerySet[Release]:
        return self.corpus.releases.order_by("-pk")

    @operation(shapes.OneReleaseSerializer)
    def retrieve(self) -> Any:
        """One release, with its manifest and citation."""
        return self.get_object()

    @operation(JobSerializer, 202, takes=shapes.NewRelease)
    def create(self, version: str, policy: str, **options: Any) -> Job:
        """Freezes the present labels under a version, for good."""
        job = job_for(self.corpus, version, policy, Options(**options))
        return queue.start(*job, self.user.username)

    @route("get")
    @extend_schema(responses={(200, "application/zip"): bytes})
    @operation(asks=shapes.Formats)
    def download(self, **asked: Any) -> HttpResponse:
        """The release as a zip. Repeat `format` for several."""
        release = self.get_object()
        headers = {"Content-Disposition": content_disposition_header(True, f"{release}.zip")}
        archive = zipped(release, asked["format"])
        return HttpResponse(archive, content_type="application/zip", headers=headers)

    def _since(self, version: str) -> Any:
        new = self.get_object()
        return comparisons.changes(Release.named(self.corpus, version), new)

    @route("get")
    @operation(dict, asks=shapes.Since)
    def comparison(self, since: str) -> dict[str, Any]:
        """For each label, how many were added, changed, withdrawn or regraded."""
        return compare.tally(self._since(since))

    @route("get")
    @operation(shapes.Change, asks=shapes.WhichChanges, paged=True)
    def changes(self, since: str, label: str = "", change: str = "") -> Any:
        """The labels that differ from another release's, each with the reasons."""
        return compare.narrowed(self._since(since), label, change)


class Formats(Resource):
    filter_backends = ()

    @operation(shapes.Format, paged=True)
    def list(self) -> Any:
        """The formats that a release can be downloaded in."""
        return [{"name": name, **each._asdict()} for name, each in FORMATS.items()]


class Exclusions(InCorpus, Listed):
    """Who is left out of future releases, on request."""

    queryset = Exclusion.objects.none()
    serializer_class = shapes.ExclusionSerializer

    def get_queryset(self) -> QuerySet[Exclusion]:
        return exclusions.standing(self.corpus)
