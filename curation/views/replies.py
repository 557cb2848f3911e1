"""Reads the form that answers a conflict or corrects a speaker."""

from django import forms
from django.http import QueryDict

from curation.errors import UserError
from curation.facts import Action
from curation.review.replies import Reply


class ReplyForm(forms.Form):
    version = forms.IntegerField()
    action = forms.ChoiceField(choices=[(each.value, each) for each in Action], required=False)
    option = forms.CharField(required=False)
    subject = forms.CharField(required=False)
    value = forms.CharField(required=False)
    citation = forms.CharField(required=False)
    note = forms.CharField(required=False)


def read_reply(data: QueryDict) -> tuple[int, Reply]:
    """The version that the user saw, and what they said."""
    form = ReplyForm(data)
    if not form.is_valid():
        raise UserError("That answer could not be read. Nothing was saved.")
    said = form.cleaned_data
    version, action = said.pop("version"), Action(said.pop("action") or Action.CHOOSE)
    return version, Reply(action, records=tuple(data.getlist("records")), **said)
