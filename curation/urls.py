from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path, re_path

from curation.api.views import router
from curation.views import (
    accounts,
    imports,
    jobs,
    overview,
    releases,
    review,
    sources,
    speakers,
    uploads,
)

in_corpus = [
    *overview.urlpatterns,
    *releases.urlpatterns,
    path("speakers/", speakers.speakers, name="speakers"),
    path("speakers/<code>/", speakers.speaker, name="speaker"),
    path("appearances/", speakers.appearances, name="appearances"),
    path("ages/", speakers.ages, name="ages"),
    path("conflicts/", review.queue, name="queue"),
    path("conflicts/next/", review.next_conflict, name="next"),
    path("conflicts/<int:pk>/", review.review, name="review"),
    path("conflicts/<int:after>/next/", review.next_conflict, name="skip"),
    path("decisions/<int:pk>/undo/", review.undo, name="undo"),
    path("conflicts/<int:pk>/lookup/", review.lookup, name="lookup"),
    path("sources/", sources.sources, name="sources"),
    path("sources/<name>/", sources.setting, name="setting"),
    path("fetch/", sources.fetch, name="fetch"),
]

urlpatterns = [
    path("", overview.home, name="home"),
    path("healthz", accounts.healthz, name="healthz"),
    path("setup/<token>/", accounts.setup, name="setup"),
    path("login/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("corpora/<corpus>/", include(in_corpus)),
    path("imports/", imports.imports, name="imports"),
    path("imports/<int:pk>/", imports.one_import, name="import"),
    path("imports/download/", imports.download, name="download"),
    path("imports/sample/", imports.sample, name="sample"),
    path("uploads/", uploads.upload, name="upload"),
    re_path(r"^uploads/(?P<token>[0-9a-f]{32})/$", uploads.preview, name="preview"),
    path("jobs/", jobs.jobs, name="jobs"),
    path("jobs/<int:pk>/", jobs.job, name="job"),
    path("jobs/<int:pk>/cancel/", jobs.cancel, name="cancel"),
    path("jobs/<int:pk>/retry/", jobs.retry, name="retry"),
    path("api/", include(router.urls)),
]
