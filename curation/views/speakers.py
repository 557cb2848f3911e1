"""Lists of speakers, ages and appearances, and the page of one speaker."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from curation.facts import Subject
from curation.filters import AgeFilter, AppearanceFilter, SpeakerFilter
from curation.ledger import tallies
from curation.ledger.dossiers import Dossiers, imports_for
from curation.ledger.statistics import subsets
from curation.matching.match import LinkState
from curation.models import (
    AgeLabel,
    Appearance,
    Conflict,
    Corpus,
    Utterance,
)
from curation.policy.default import apply_default
from curation.review import corrections, opinions
from curation.review.comparison import compare
from curation.review.history import claim_history
from curation.review.videos import texts_of, videos_of
from curation.team.roles import ANNOTATORS, needs
from curation.views.common import filtered, in_corpus, reporting, user_of
from curation.views.paging import page_by_speaker, page_of, page_of_too_many
from curation.views.replies import read_reply


@in_corpus
def speakers(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    listed = corpus.speakers.filter(listed=True)
    filters = SpeakerFilter(request.GET, listed.select_related("label").order_by("code"))
    context = {
        "corpus": corpus,
        "page": page_of(request, filtered(request, filters)),
        "subsets": subsets(corpus),
        "form": filters.form,
    }
    return render(request, "speakers.html", context)


@in_corpus
def ages(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    known = AgeLabel.objects.filter(speaker__corpus=corpus, age__isnull=False)
    rows = known.select_related("speaker", "video").order_by("speaker__code", "age", "pk")
    filters = AgeFilter(request.GET, rows)
    narrowed = any(request.GET.get(name) for name in filters.filters)
    count = None if narrowed else tallies.read([corpus], "ages").total()
    page = page_of(request, filtered(request, filters), count)
    texts = texts_of(corpus, [row.video_id for row in page])
    rows_shown = [(row, texts.get(row.video_id)) for row in page]
    context = {"corpus": corpus, "page": page, "rows": rows_shown, "form": filters.form}
    return render(request, "ages.html", context)


@in_corpus
def appearances(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    listed = Appearance.objects.filter(speaker__corpus=corpus, listed=True)
    rows = listed.select_related("speaker", "video").order_by("speaker__code", "video_id")
    filters = AppearanceFilter(request.GET, rows)
    more = False
    if not any(request.GET.get(name) for name in filters.filters if name != "q"):
        found = SpeakerFilter({"q": request.GET.get("q")}, corpus.speakers.all())
        page = page_by_speaker(request, filtered(request, found))
    elif (count := filters.plan_for(corpus)) is None:
        page, more = page_of_too_many(request, filtered(request, filters))
    else:
        page = page_of(request, filtered(request, filters), count)
    texts = texts_of(corpus, [row.video_id for row in page])
    clips = Utterance.objects.filter(appearance__in=list(page), imported__in=imports_for(corpus))
    counts = dict(clips.values_list("appearance").annotate(Count("clip", distinct=True)))
    rows_shown = [(row, texts.get(row.video_id), counts.get(row.pk, 0)) for row in page]
    context = {"corpus": corpus, "page": page, "rows": rows_shown, "form": filters.form}
    return render(request, "appearances.html", context | {"more": more})


@needs(ANNOTATORS)
@in_corpus
def speaker(request: HttpRequest, corpus: Corpus, code: str) -> HttpResponse:
    speaker, user = get_object_or_404(corpus.speakers, code=code), user_of(request)
    if request.method == "POST":
        with reporting(request):
            version, reply = read_reply(request.POST)
            saved = corrections.correct(
                speaker, user, version, reply, request.POST.get("video", "")
            )
            fate = "Saved" if saved.binding else "Saved, and awaiting a second opinion"
            messages.success(request, f"{fate}: {saved.summary}.")
            return redirect(speaker)
    version = corrections.version_of(speaker)
    dossier = Dossiers(corpus).one(speaker)
    outcome = apply_default(dossier)
    conflicts = Conflict.objects.filter(Q(speaker=speaker) | Q(other=speaker)).order_by("pk")
    links = sorted(outcome.links, key=lambda link: -link.score)
    context = {
        "corpus": corpus,
        "speaker": speaker,
        "outcome": outcome,
        "comparison": compare([link for link in links if link.state == LinkState.LINKED]),
        "unlinked": [link for link in links if link.state != LinkState.LINKED],
        "videos": videos_of(speaker, dossier, outcome),
        "conflicts": conflicts.select_related("speaker"),
        "history": opinions.visible_to(user)
        .filter(conflict__in=conflicts)
        .select_related("undone_by")
        .order_by("-pk"),
        "claims": claim_history(speaker, links),
        "version": version,
        "typed": request.POST,
        "of_speaker": [each for each in corrections.OF_SPEAKER if each != Subject.ROLE],
        "of_video": corrections.OF_VIDEO,
    }
    return render(request, "speaker.html", context)


urlpatterns = [
    path("speakers/", speakers, name="speakers"),
    path("speakers/<code>/", speaker, name="speaker"),
    path("appearances/", appearances, name="appearances"),
    path("ages/", ages, name="ages"),
]
