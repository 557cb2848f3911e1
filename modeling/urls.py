from django.urls import include, path

from modeling.api.views import router
from modeling.views import audio, comparison, experiments, plots, saved

in_experiments = [
    path("", experiments.experiments, name="experiments"),
    path("compare/", comparison.comparison, name="compare_runs"),
    path("<int:pk>/", experiments.experiment, name="experiment"),
    path("<int:pk>/models/", saved.save, name="save_model"),
    path("<int:pk>/<name>", experiments.download, name="experiment_download"),
]

in_models = [
    path("", saved.models, name="models"),
    path("<int:pk>/", saved.model, name="model"),
    path("<int:pk>/model.zip", saved.download, name="model_download"),
    path("<int:pk>/score/", saved.score, name="score"),
    path("predictions/<int:pk>/", saved.scoring, name="scoring"),
    path("predictions/<int:pk>/predictions.csv", saved.scores, name="scores"),
]

urlpatterns = [
    path("corpora/<corpus>/models/", include(in_models)),
    path("corpora/<corpus>/experiments/", include(in_experiments)),
    path("utterances/<int:pk>.wav", audio.audio, name="audio"),
    path("plotly.min.js", plots.plotly, name="plotly"),
    path("api/", include(router.urls)),
]
