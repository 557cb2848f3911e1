from django.urls import include, path

from modeling.api.views import router
from modeling.views import audio, comparison, experiments, plots

in_experiments = [
    path("", experiments.experiments, name="experiments"),
    path("compare/", comparison.comparison, name="compare_runs"),
    path("<int:pk>/", experiments.experiment, name="experiment"),
    path("<int:pk>/<name>", experiments.download, name="experiment_download"),
]

urlpatterns = [
    path("corpora/<corpus>/experiments/", include(in_experiments)),
    path("utterances/<int:pk>.wav", audio.audio, name="audio"),
    path("plotly.min.js", plots.plotly, name="plotly"),
    path("api/", include(router.urls)),
]
