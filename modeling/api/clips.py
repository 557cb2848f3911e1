from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from curation.api.base import Resource, route
from curation.models import Utterance
from modeling.views import audio


class Audio(Resource):
    queryset = Utterance.objects.all()

    @route("get")
    @extend_schema(responses={(200, "audio/wav"): OpenApiTypes.BINARY})
    def audio(self, request: Request, pk: str) -> HttpResponse:
        """A clip's first 30 seconds as mono WAV, as the pages play it."""
        return audio.audio(request, int(pk))
