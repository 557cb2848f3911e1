"""A whole fetch with no job around it."""

from collections import defaultdict

from curation.sources import TryAgain


def fetch_all(service, access, subjects, tries=1):
    """The entries of every step. A failed request is tried again at once, `tries` times in all."""
    queues = defaultdict(set, {service.steps[0].name: set(subjects)})
    entries = []
    for step in service.steps:
        done = set()
        while batch := sorted(queues[step.name] - done):
            done.update(batch)
            for start in range(0, len(batch), step.batch):
                reply = _ask(service, access, step.name, batch[start : start + step.batch], tries)
                entries += reply.entries
                for name, subject in reply.follow_ups:
                    queues[name].add(subject)
    return entries


def _ask(service, access, step, batch, tries):
    for _ in range(tries - 1):
        try:
            return service.ask(access, step, batch)
        except TryAgain:
            continue
    return service.ask(access, step, batch)
