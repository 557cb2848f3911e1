from django_filters import rest_framework as filters

from modeling.models import Run


class ExperimentFilter(filters.FilterSet):  # type: ignore[misc]
    corpus = filters.CharFilter("corpus__name")
    recipe = filters.CharFilter()


class RunFilter(filters.FilterSet):  # type: ignore[misc]
    experiment = filters.NumberFilter("experiment__pk")
    corpus = filters.CharFilter("experiment__corpus__name")
    task = filters.ChoiceFilter(choices=Run.Task.choices)


class PredictionFilter(filters.FilterSet):  # type: ignore[misc]
    run = filters.NumberFilter("run__pk")
    speaker_id = filters.CharFilter("utterance__appearance__speaker__code")
    test = filters.BooleanFilter("fold", "isnull", help_text="False: out-of-fold predictions.")
