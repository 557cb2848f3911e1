"""What the tests read from the database."""

from django.apps import apps

from curation.models import AgeLabel, Claim, Import, SpeakerLabel


def birth_years():
    return dict(SpeakerLabel.objects.values_list("speaker__name", "birth_year"))


def ages():
    return dict(AgeLabel.objects.exclude(age=None).values_list("video__key", "age"))


def fetched_claims():
    showing = Claim.objects.filter(imported__kind="fetch", imported__state=Import.State.ACTIVE)
    rows = showing.values_list("source__name", "record__key", "video__key", "field", "raw", "value")
    return sorted(rows, key=str)


def tables_holding(text):
    models = apps.get_models()
    return {model.__name__ for model in models if text in str(list(model.objects.values_list()))}
