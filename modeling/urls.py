from django.urls import URLPattern, URLResolver, path
from django.views.generic import RedirectView

urlpatterns: list[URLPattern | URLResolver] = [
    path(
        "corpora/<corpus>/experiments/<int:pk>/",
        RedirectView.as_view(url="/jobs/"),
        name="experiment",
    )
]
