"""Bringing files in, and the jobs that do long work."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from rest_framework import parsers

from curation.api import filters
from curation.api.base import Listed, Resource, beside, operation, route
from curation.api.serializers import imports as shapes
from curation.jobs import queue
from curation.ledger import folders, previews, starting, uploads
from curation.ledger.ingest import Request
from curation.models import Import, Job
from curation.team.roles import CURATORS

queues_a_job = operation(shapes.JobSerializer, 202)


class Imports(Listed):
    """Files and fetches, newest first."""

    queryset = Import.written().defer("report").order_by("-pk")
    serializer_class = shapes.ImportSerializer
    filterset_class = filters.Imports

    @operation(shapes.OneImportSerializer)
    def retrieve(self) -> Any:
        """One import, with its report."""
        return self.get_object()

    @route("post")
    @queues_a_job
    def withdraw(self) -> Job:
        """Hides what the import brought. Decisions and releases stay."""
        return starting.withdraw(self.get_object(), self.user.username)

    @route("post")
    @queues_a_job
    def restore(self) -> Job:
        """Brings back a withdrawn import."""
        return starting.withdraw(self.get_object(), self.user.username, restore=True)

    @route("post", detail=False)
    @queues_a_job
    def download(self) -> Job:
        """Downloads and imports VoxCeleb's lists and the 2021 table."""
        return starting.download(self.user.username)

    @route("post", detail=False)
    @operation(shapes.JobSerializer, 202, takes=shapes.ServerPath)
    def server(self, **said: Any) -> Job:
        """Imports tables and audio that are on the server already."""
        return folders.import_from_server(Request(**said), self.user.username)

    @route("post", detail=False)
    @queues_a_job
    def sample(self) -> Job:
        """Loads the fictional sample."""
        return starting.load_sample(self.user.username)

    @beside(sample, "delete")
    @queues_a_job
    def remove_sample(self) -> Job:
        """Removes the sample, with its decisions and releases."""
        return starting.remove_sample(self.user.username)


class NewUploads(Resource):
    parser_classes = (parsers.MultiPartParser,)

    @operation(shapes.Upload, 201, takes=shapes.Files)
    def create(self, files: list[Any]) -> dict[str, Any]:
        """Keeps files for a week, and shows how they would be read. Nothing is imported yet."""
        token = uploads.keep(files)
        return {"token": token, "files": previews.of_upload(token, {})}


class Uploads(Resource):
    needs = CURATORS
    lookup_field = "token"
    lookup_value_regex = "[0-9a-f]{32}"

    @property
    def token(self) -> str:
        if not uploads.waiting(self.kwargs["token"]):
            raise Http404
        return str(self.kwargs["token"])

    def _previews(self, files: dict[str, Any]) -> list[previews.Preview]:
        choices = {name: previews.Choices(**said) for name, said in files.items()}
        return previews.of_upload(self.token, choices)

    @operation(shapes.Upload)
    def retrieve(self) -> dict[str, Any]:
        """How the files would be read without corrections."""
        return {"token": self.token, "files": self._previews({})}

    @route("post")
    @operation(shapes.Upload, takes=shapes.UploadChoices)
    def preview(self, files: dict[str, Any]) -> dict[str, Any]:
        """How the files would be read with these corrections, which are not kept."""
        return {"token": self.token, "files": self._previews(files)}

    @route("post", "import", url_name="import")
    @operation(shapes.JobSerializer, 202, takes=shapes.UploadChoices)
    def start(self, files: dict[str, Any]) -> Job:
        """Imports all of the files with these corrections, or none."""
        return starting.upload(self.token, self._previews(files), self.user.username)

    @operation()
    def destroy(self) -> None:
        """Discards the files."""
        uploads.drop(self.token)


class Jobs(Listed):
    """Long work, newest first."""

    queryset: QuerySet[Job] = Job.objects.defer("log", "params").order_by("-pk")
    serializer_class = shapes.JobSerializer
    filterset_class = filters.Jobs

    @operation(shapes.OneJobSerializer)
    def retrieve(self) -> Any:
        """Ask again until its `state` is `done`, `failed` or `cancelled`."""
        return self.get_object()

    @route("post")
    @operation(shapes.JobSerializer)
    def cancel(self) -> Any:
        """A running job stops at its next step."""
        queue.cancel(self.get_object())
        return self.get_object()

    @route("post")
    @queues_a_job
    def retry(self) -> Any:
        """Queues again a job that failed or was cancelled."""
        queue.retry(self.get_object())
        return self.get_object()
