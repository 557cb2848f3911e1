from rest_framework import pagination, routers, viewsets

from curation.api.serializers import ConflictSerializer, SpeakerSerializer
from curation.filters import ConflictFilter, SpeakerFilter
from curation.models import Conflict, Speaker


class Pages(pagination.CursorPagination):
    ordering = "pk"
    page_size = 100
    page_size_query_param = "limit"
    max_page_size = 1000


class Speakers(viewsets.ReadOnlyModelViewSet[Speaker]):
    queryset = Speaker.objects.filter(listed=True).select_related("corpus", "label")
    serializer_class = SpeakerSerializer
    filterset_class = SpeakerFilter
    pagination_class = Pages


class Conflicts(viewsets.ReadOnlyModelViewSet[Conflict]):
    queryset = Conflict.objects.select_related("speaker__corpus", "other", "video")
    serializer_class = ConflictSerializer
    pagination_class = Pages

    @property
    def filterset_class(self) -> type[ConflictFilter] | None:
        """The list shows open conflicts unless asked; any one conflict can be looked up."""
        return ConflictFilter if self.action == "list" else None


router = routers.DefaultRouter()
router.register("speakers", Speakers, "api-speaker")
router.register("conflicts", Conflicts, "api-conflict")
