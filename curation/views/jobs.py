from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from curation.errors import UserError
from curation.jobs import queue
from curation.models import Import, Job
from curation.views.paging import page_of


def jobs(request: HttpRequest) -> HttpResponse:
    return render(
        request, "jobs/list.html", {"page": page_of(request, Job.objects.order_by("-pk"))}
    )


def job(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    if request.headers.get("HX-Request"):
        if job.result.get("onward"):
            return HttpResponseClientRedirect(job.result["url"])
        if job.finished:
            return HttpResponseClientRefresh()
        return render(request, "jobs/progress.html", {"job": job})
    outcomes = job.result.get("imports", [])
    found = Import.written().in_bulk(each["id"] for each in outcomes)
    imports = [(each, found[each["id"]]) for each in outcomes if each["id"] in found]
    return render(request, "jobs/job.html", {"job": job, "imports": imports})


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    queue.cancel(job)
    return redirect(job)


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    try:
        queue.retry(job)
    except UserError as error:
        messages.error(request, str(error))
    return redirect(job)
