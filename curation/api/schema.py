"""What the schema says of every operation: its group, its role, and how it refuses."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers

from curation.api.serializers.shapes import shape
from curation.team.roles import needs_of

Refusal = shape(
    "Refusal",
    detail=serializers.CharField(help_text="What is wrong, in words for the user."),
    fields=serializers.DictField(required=False, help_text="The faults, by field."),
)
_NAMES = {
    "corpus": "The corpus's name.",
    "name": "The service's name.",
    "token": "The upload's.",
    "version": "The release's.",
}


class Operation(AutoSchema):
    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2]]

    def get_description(self) -> str:  # type: ignore[override]
        role = needs_of(self.view).role_for(self.method)
        return f"{super().get_description()}\n\nLeast role: {role}."

    def get_summary(self) -> str:
        sentence = super().get_description().partition("\n")[0].partition(". ")[0]
        return sentence.rstrip(".").replace("`", "")

    def get_override_parameters(self) -> list[Any]:
        return [
            OpenApiParameter(name, str, OpenApiParameter.PATH, description=about)
            for name, about in _NAMES.items()
            if f"{{{name}}}" in self.path
        ]

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            refusal = {"schema": self.resolve_serializer(Refusal, "response").ref}
            operation["responses"]["4XX"] = {
                "description": "400: bad input. 401: no login. 403: not in your role. "
                "404: not there. 409: it changed since you read it.",
                "content": {"application/json": refusal},
            }
        return operation


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "curation.api.access.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From your account page."}
