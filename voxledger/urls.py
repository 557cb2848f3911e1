from django.urls import include, path

urlpatterns = [path("", include("curation.urls")), path("", include("modeling.urls"))]

handler400 = "curation.views.errors.refused"
handler500 = "curation.views.errors.failed"
