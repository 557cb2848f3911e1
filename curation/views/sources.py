"""The outside services: their settings, a test of each, and fetching."""

from django import forms
from django.contrib import messages
from django.core.validators import RegexValidator, URLValidator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from curation.errors import UserError
from curation.fetching.access import connect, save_setting
from curation.fetching.fetch import fetch_job_for
from curation.fetching.lookup import check_job_for
from curation.jobs import queue
from curation.ledger.imports import FETCH
from curation.models import Corpus, Import, Job, ServiceSetting
from curation.sources import SERVICES
from curation.views.common import in_corpus, user_of

_WEB = [URLValidator(["http", "https"])]
_HEADER = [RegexValidator(r"^[ -~]*\Z", "Use plain letters, digits and punctuation.")]


class SettingForm(forms.Form):
    endpoint = forms.CharField(required=False, validators=_WEB)
    search_endpoint = forms.CharField(required=False, validators=_WEB)
    key = forms.CharField(required=False, max_length=200, validators=_HEADER)
    forget_key = forms.BooleanField(required=False)
    contact = forms.CharField(required=False, max_length=200, validators=_HEADER)
    per_minute = forms.IntegerField(required=False, min_value=1, max_value=1_000_000)


@in_corpus
def sources(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    saved = ServiceSetting.objects.defer("key").in_bulk()
    fetches = corpus.imports.filter(kind=FETCH, state=Import.State.ACTIVE).select_related("source")
    last = {each.source.name: each for each in fetches}
    unfinished = Job.objects.filter(kind="fetch", state__in=Job.UNFINISHED)
    jobs = {job.params["service"]: job for job in unfinished if job.params["corpus"] == corpus.pk}
    cards = [
        {
            "name": name,
            "service": service,
            "saved": saved.get(name),
            "missing": connection.missing,
            "has_key": bool(connection.access.key),
            "endpoint": connection.access.endpoint,
            "search_endpoint": connection.access.search_endpoint,
            "last": last.get(name),
            "job": jobs.get(name),
        }
        for name, service in SERVICES.items()
        for connection in [connect(name)]
    ]
    return render(request, "sources.html", {"corpus": corpus, "cards": cards})


@require_POST
@sensitive_post_parameters("key")
@in_corpus
def setting(request: HttpRequest, corpus: Corpus, name: str) -> HttpResponse:
    if name not in SERVICES:
        raise Http404
    back, form = reverse("sources", args=[corpus.name]), SettingForm(request.POST)
    if not form.is_valid():
        for field, errors in form.errors.items():
            messages.error(request, f"Nothing was saved. {form[field].label}: {errors[0]}")
        return redirect(back)
    save_setting(name, **form.cleaned_data)
    if "test" in request.POST:
        return redirect(queue.announce(check_job_for(name, user_of(request).username, back)))
    messages.success(request, f"The settings of {SERVICES[name].title} are saved.")
    return redirect(back)


@require_POST
@in_corpus
def fetch(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    asked = request.POST.get("service")
    jobs = []
    for name in [name for name in SERVICES if asked in (None, name)]:
        try:
            jobs.append(queue.announce(fetch_job_for(corpus, name, user_of(request).username)))
        except UserError as error:
            messages.info(request, str(error))
    if not jobs:
        return redirect("sources", corpus.name)
    return redirect(jobs[0] if len(jobs) == 1 else "jobs")
