from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from curation.ledger import starting, statistics
from curation.models import Corpus
from curation.views import reports
from curation.views.common import in_corpus, reporting, user_of


class YearsForm(forms.Form):
    first = forms.IntegerField(required=False)
    last = forms.IntegerField(required=False)


def home(request: HttpRequest) -> HttpResponse:
    corpora = Corpus.in_use()
    if corpus := corpora.filter(name=request.session.get("corpus")).first() or corpora.first():
        return redirect(corpus)
    return render(request, "start.html")


@in_corpus
def overview(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    figures = statistics.overview(corpus)
    context = {
        "corpus": corpus,
        "withheld": statistics.withheld([corpus]),
        "most_pairs": max((band["pairs"] for band in figures["ages"]), default=0),
    }
    return render(request, "overview.html", figures | context)


@require_POST
@in_corpus
def years(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    form = YearsForm(request.POST)
    form.is_valid()
    first, last = (form.cleaned_data.get(name, -1) for name in ("first", "last"))
    with reporting(request):
        return redirect(starting.change_years(corpus, first, last, user_of(request).username))
    return redirect(corpus)


urlpatterns = [
    path("", overview, name="overview"),
    path("years/", years, name="years"),
    path("mislabels/", reports.mislabels, name="mislabels"),
    path("leakage/", reports.leakage, name="leakage"),
]
