from django.urls import include, path, re_path

from curation.views import (
    accounts,
    history,
    imports,
    jobs,
    overview,
    quality,
    queue,
    releases,
    review,
    sources,
    speakers,
    team,
    uploads,
)

in_corpus = [
    *overview.urlpatterns,
    *speakers.urlpatterns,
    *queue.urlpatterns,
    *review.urlpatterns,
    *history.urlpatterns,
    *quality.urlpatterns,
    *releases.urlpatterns,
    path("sources/", sources.sources, name="sources"),
    path("sources/<name>/", sources.setting, name="setting"),
    path("fetch/", sources.fetch, name="fetch"),
]

urlpatterns = [
    path("", overview.home, name="home"),
    *accounts.urlpatterns,
    *team.urlpatterns,
    path("events/", history.events, name="events"),
    path("corpora/<corpus>/", include(in_corpus)),
    path("imports/", imports.imports, name="imports"),
    path("imports/<int:pk>/", imports.one_import, name="import"),
    path("imports/download/", imports.download, name="download"),
    path("imports/server/", imports.from_server, name="from_server"),
    path("imports/sample/", imports.sample, name="sample"),
    path("uploads/", uploads.upload, name="upload"),
    re_path(r"^uploads/(?P<token>[0-9a-f]{32})/$", uploads.preview, name="preview"),
    path("jobs/", jobs.jobs, name="jobs"),
    path("jobs/<int:pk>/", jobs.job, name="job"),
    path("jobs/<int:pk>/cancel/", jobs.cancel, name="cancel"),
    path("jobs/<int:pk>/retry/", jobs.retry, name="retry"),
    path("api/", include("curation.api.urls")),
]
