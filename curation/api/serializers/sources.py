from rest_framework import serializers as s

from curation.api.serializers.imports import ImportSerializer, JobSerializer
from curation.api.serializers.shapes import flag, one_of, shape, text, texts
from curation.fetching.access import Connection
from curation.sources import SERVICES


class SourceSerializer(s.Serializer[Connection]):
    """An outside service, with the settings that are in force."""

    name = s.CharField()
    title = s.CharField(source="service.title")
    gives = s.CharField(source="service.gives")
    endpoint = s.CharField(source="access.endpoint")
    search_endpoint = text(source="access.search_endpoint")
    contact = text(source="access.contact")
    per_minute = s.IntegerField(allow_null=True, help_text="Null: the service's own limits.")
    has_key = s.SerializerMethodField()
    missing = text("What it needs before it can be asked.")

    def get_has_key(self, connection: Connection) -> bool:
        return bool(connection.access.key)


Settings = shape(
    "Settings",
    "What is left out returns to its default, but for the key.",
    endpoint=text(default=""),
    search_endpoint=text(default=""),
    contact=text(default=""),
    per_minute=s.IntegerField(allow_null=True, default=None),
    key=text("Empty keeps the saved one, unless the endpoint changes.", default=""),
    forget_key=flag(),
)
Standing = shape(
    "Standing",
    source=s.CharField(source="connection.name"),
    missing=text(source="connection.missing"),
    last=ImportSerializer(allow_null=True),
    job=JobSerializer(allow_null=True),
)
NewFetch = shape(
    "NewFetch",
    sources=s.ListField(child=one_of(SERVICES), default=list, help_text="Else all that are ready."),
)
Fetches = shape("Fetches", jobs=JobSerializer(many=True), left_out=texts("Why any was left out."))
