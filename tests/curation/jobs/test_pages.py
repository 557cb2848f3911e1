from datetime import timedelta

from django.utils import timezone

from curation.jobs.running import claim
from curation.models import Job

POLL = {"HX-Request": "true"}


def test_a_running_job_shows_progress_rate_time_left_and_log(new_job, web):
    job = claim(new_job().pk)
    soon = timezone.now() + timedelta(minutes=12, seconds=25)
    Job.objects.update(progress=0.4, rate="600 a minute", expected_at=soon, log="<b>Step</b>")
    for headers in ({}, POLL):
        page = web.get(job.get_absolute_url(), headers=headers).text
        for shown in ("40%", "600 a minute", "12 min left", "&lt;b&gt;Step"):
            assert shown in page


def test_a_job_is_cancelled_and_retried_from_its_page(new_job, web, work_off):
    url = new_job(lambda run: {"message": "All well."}).get_absolute_url()
    assert "Retry" in web.post(f"{url}cancel/", follow=True).text
    assert "Waiting for a worker" in web.post(f"{url}retry/", follow=True).text
    work_off()
    assert web.get(url, headers=POLL)["HX-Refresh"] == "true"
    assert "All well." in web.get(url).text
    assert "Only a job that failed" in web.post(f"{url}retry/", follow=True).text
