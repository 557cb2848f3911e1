"""How the reviewing goes: progress, agreement, audits, and the rules for annotators."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from curation.facts import Kind
from curation.models import Corpus
from curation.review import audit, progress, rules
from curation.review.queue import AWAITING, QueueFilter, conflicts_of
from curation.views.common import in_corpus, reporting, user_of


@in_corpus
def quality(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    guidelines = request.POST.get("guidelines", rules.guidelines_of(corpus))
    if request.method == "POST":
        with reporting(request):
            twice = "second_opinion" in request.POST
            rules.set_rules(corpus, user_of(request), second_opinion=twice, guidelines=guidelines)
            messages.success(request, "The rules are saved.")
            return redirect("quality", corpus.name)
    context = {
        "corpus": corpus,
        "annotators": progress.by_annotator(corpus),
        "agreement": progress.agreement(corpus),
        "awaiting": [
            (who, text, QueueFilter({"awaiting": who}, conflicts_of(corpus)).qs.count())
            for who, text in AWAITING
        ],
        "audits": audit.results(corpus),
        "fields": audit.FIELDS,
        "most": audit.MOST,
        "guidelines": guidelines,
    }
    return render(request, "review/quality.html", context)


@require_POST
@in_corpus
def draw_audit(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    field, size = request.POST.get("field", ""), request.POST.get("size", "")[:9]
    with reporting(request):
        drawn = audit.draw(corpus, user_of(request), field, int(size) if size.isdecimal() else 0)
        messages.success(request, f"Drew {drawn:,} labels at random.")
        return redirect(reverse("queue", args=[corpus.name], query={"kind": Kind.AUDIT}))
    return redirect("quality", corpus.name)


urlpatterns = [
    path("quality/", quality, name="quality"),
    path("audits/", draw_audit, name="draw_audit"),
]
