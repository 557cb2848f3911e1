"""The mislabel dashboard and the leakage page."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from curation.ledger import leakage as leaks
from curation.ledger.mislabels import figures
from curation.models import Corpus, Video
from curation.policy.scrutiny import Gap
from curation.views.common import in_corpus, reporting
from curation.views.paging import PAGE_SIZE

NATIONALITIES_SHOWN = 12

_STAGES = {
    "listed": "All appearances",
    "known": "Something is known of the video",
    "dated": "It has a recording date",
    "born": "The speaker has a birth year",
    "aged": "It has an age",
}
_GAPS = {
    Gap.NO_EVIDENCE: "no source dates the video",
    Gap.NO_DATE: "only an upload date or a bare year",
    Gap.DATE_IN_CONFLICT: "the date is in conflict",
    Gap.NO_BIRTH_YEAR: "no source has the birth year",
    Gap.BIRTH_IN_CONFLICT: "the birth year or identity is in conflict",
    Gap.IMPLAUSIBLE: "the age cannot be right",
    Gap.WRONG_PERSON: "somebody else speaks",
}


@in_corpus
def mislabels(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    context = figures(corpus)
    nations = context["gender"]["by_nationality"]
    for stage in context["funnel"]:
        stage["heading"] = _STAGES[stage["stage"]]
        stage["losses"] = [(gap, _GAPS[gap], n) for gap, n in stage["lost"].items() if n]
    shown = nations if request.GET.get("nationalities") else nations[:NATIONALITIES_SHOWN]
    return render(request, "reports/mislabels.html", context | {"corpus": corpus, "nations": shown})


@in_corpus
def leakage(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    two = request.GET.get("first", ""), request.GET.get("second", "")
    if any(two):
        with reporting(request):
            return render(request, "reports/crossing.html", _crossing(request, corpus, two))
    return render(request, "reports/leakage.html", leaks.figures(corpus) | {"corpus": corpus})


def _crossing(request: HttpRequest, corpus: Corpus, two: leaks.Two) -> dict[str, Any]:
    crossing = leaks.between(corpus, *two)
    confirmed = [person for person in crossing["people"] if person["confirmed"]]
    lists = {"people": crossing["people"], "confirmed": confirmed, "videos": crossing["videos"]}
    show = request.GET.get("show", "")
    show = show if show in lists else "people"
    page = Paginator(lists[show], PAGE_SIZE).get_page(request.GET.get("page"))
    if show == "videos":
        described = leaks.describe_videos(corpus, list(page), two)
        rows = [row | {"video": Video(key=row["video"])} for row in described]
    else:
        rows = leaks.describe_people(corpus, list(page), two)
    counts = {name: len(each) for name, each in lists.items()} | {"ids": crossing["ids"]}
    shown = {"show": show, "page": page, "rows": rows, "counts": counts}
    return {"corpus": corpus, "groups": leaks.groups(corpus), "two": two, **shown}
