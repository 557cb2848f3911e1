from rest_framework import routers, viewsets

from curation.api.pages import Pages as Pages
from curation.api.serializers import ConflictSerializer, SpeakerSerializer
from curation.filters import ConflictFilter, SpeakerFilter
from curation.models import Conflict, Speaker


class Speakers(viewsets.ReadOnlyModelViewSet[Speaker]):
    queryset = Speaker.objects.filter(listed=True).select_related("corpus", "label")
    serializer_class = SpeakerSerializer
    filterset_class = SpeakerFilter


class Conflicts(viewsets.ReadOnlyModelViewSet[Conflict]):
    queryset = Conflict.objects.select_related("speaker__corpus", "other", "video")
    serializer_class = ConflictSerializer

    @property
    def filterset_class(self) -> type[ConflictFilter] | None:
        """The list shows open conflicts unless asked; any one conflict can be looked up."""
        return ConflictFilter if self.action == "list" else None


router = routers.DefaultRouter()
router.register("speakers", Speakers, "api-speaker")
router.register("conflicts", Conflicts, "api-conflict")
