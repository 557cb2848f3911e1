from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from django.core.management import CommandError

from curation.fetching.access import connect
from curation.fetching.fetch import fetch_job_for
from curation.fetching.lookup import check_job_for
from curation.management import base
from curation.models import Corpus, Job
from curation.sources import SERVICES


class Command(base.Command):
    help = "Asks the outside services about a corpus's names and YouTube videos."

    def add_options(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("sources", nargs="*", metavar="SOURCE", help=f"of {', '.join(SERVICES)} (default: all)")
        add("--corpus", default="", metavar="NAME", help="needed where there are several")
        add("--check", action="store_true", help="only try each service on one known entity")

    def run(self, **options: Any) -> Any:
        named = list(dict.fromkeys(options["sources"]))
        connections = [connect(name) for name in named or SERVICES]
        corpus = None if options["check"] else Corpus.named(options["corpus"])
        results, jobs = {}, {}
        for name, missing in [(each.name, each.missing) for each in connections]:
            if missing:
                results[name] = "failed" if named else "skipped", missing
            else:
                jobs[name] = fetch_job_for(corpus, name) if corpus else check_job_for(name)
        if jobs:
            base.run_jobs(list(jobs.values()))
        for name, job in jobs.items():
            results[name] = job.state, job.error or job.result.get("message", "")
        return [
            {"source": name, "state": results[name][0], "message": results[name][1]}
            for name in named or SERVICES
        ]

    def describe(self, result: Any) -> Sequence[str]:
        return ["{source}: {state}. {message}".format(**each) for each in result]

    def verify(self, result: Any) -> None:
        fine = (Job.State.DONE, "skipped")
        if failed := [each["source"] for each in result if each["state"] not in fine]:
            raise CommandError(f"Not finished: {', '.join(failed)}.")
