"""The outside services: their settings, a test of each, and fetching."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from curation.errors import UserError
from curation.fetching.access import save_setting
from curation.fetching.fetch import standings, start_fetches
from curation.fetching.lookup import check_job_for
from curation.jobs import queue
from curation.models import Corpus, ServiceSetting
from curation.sources import SERVICES
from curation.views.common import in_corpus, user_of

_FIELDS = ("endpoint", "search_endpoint", "key", "contact", "per_minute")


@in_corpus
def sources(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    saved = ServiceSetting.objects.defer("key").in_bulk()
    cards = [(standing, saved.get(standing.connection.name)) for standing in standings(corpus)]
    return render(request, "sources.html", {"corpus": corpus, "cards": cards})


@require_POST
@sensitive_post_parameters("key")
@in_corpus
def setting(request: HttpRequest, corpus: Corpus, name: str) -> HttpResponse:
    back = reverse("sources", args=[corpus.name])
    typed = {field: request.POST.get(field, "").strip() for field in _FIELDS}
    try:
        save_setting(name, forget_key="forget_key" in request.POST, **typed)
    except UserError as error:
        messages.error(request, f"Nothing was saved. {error}")
        return redirect(back)
    messages.success(request, f"The settings of {SERVICES[name].title} are saved.")
    if "test" in request.POST:
        try:
            return redirect(queue.announce(check_job_for(name, user_of(request).username, back)))
        except UserError as error:
            messages.error(request, str(error))
    return redirect(back)


@require_POST
@sensitive_post_parameters("key")
@in_corpus
def fetch(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    names = request.POST.getlist("service")
    jobs, reasons = start_fetches(corpus, names, user_of(request).username)
    for reason in reasons:
        messages.info(request, reason)
    if not jobs:
        return redirect("sources", corpus.name)
    return redirect(jobs[0] if len(jobs) == 1 else "jobs")
