from django.urls import path
from rest_framework import routers

from curation.api.views import corpora, docs, imports, releases, review, sources, speakers, team

IN_CORPUS = "corpora/(?P<corpus>[^/]+)"

router = routers.DefaultRouter()
router.include_format_suffixes = False
for prefix, resource, name in (
    ("corpora", corpora.Corpora, "corpus"),
    ("speakers", speakers.Speakers, "speaker"),
    (f"{IN_CORPUS}/ages", speakers.Ages, "age"),
    (f"{IN_CORPUS}/appearances", speakers.Appearances, "appearance"),
    (f"{IN_CORPUS}/clips", speakers.Clips, "clip"),
    ("conflicts", review.Conflicts, "conflict"),
    (f"{IN_CORPUS}/queue", review.Queue, "queue"),
    ("decisions", review.Decisions, "decision"),
    ("batches", review.Batches, "batch"),
    ("uploads", imports.NewUploads, "new-upload"),
    ("uploads", imports.Uploads, "upload"),
    ("imports", imports.Imports, "import"),
    ("jobs", imports.Jobs, "job"),
    ("sources", sources.Sources, "source"),
    (f"{IN_CORPUS}/fetches", sources.Fetches, "fetch"),
    (f"{IN_CORPUS}/releases", releases.Releases, "release"),
    (f"{IN_CORPUS}/exclusions", releases.Exclusions, "exclusion"),
    ("formats", releases.Formats, "format"),
    ("team", team.Members, "member"),
    ("invitations", team.Invitations, "invitation"),
    ("tokens", team.Tokens, "token"),
    ("account", team.Account, "account"),
    ("events", team.Events, "event"),
):
    router.register(prefix, resource, f"api-{name}")

urlpatterns = [
    path("schema/", docs.Schema.as_view(), name="api-schema"),
    path("docs/", docs.docs, name="api-docs"),
    *router.urls,
]
