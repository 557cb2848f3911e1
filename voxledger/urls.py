from django.urls import include, path

urlpatterns = [path("", include("curation.urls")), path("", include("modeling.urls"))]

handler500 = "curation.views.errors.failed"
