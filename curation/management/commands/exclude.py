from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from curation.errors import UserError
from curation.management import base
from curation.models import Corpus
from curation.releases import exclusions


class Command(base.Command):
    help = "Leaves people out of all future releases, under every id. Lists those who are."

    def add_options(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("speakers", nargs="*", metavar="SPEAKER", help="an id in the corpus")
        add("--corpus", default="", metavar="NAME", help="needed where there are several")
        add("--reason", default="", help="kept in the workspace, never in a release")
        add("--undo", action="store_true", help="put them back into future releases")

    def run(self, **options: Any) -> Any:
        corpus, codes = Corpus.named(options["corpus"]), options["speakers"]
        found = {speaker.code: speaker for speaker in corpus.speakers.filter(code__in=codes)}
        if unknown := [code for code in codes if code not in found]:
            raise UserError(f"{corpus.name} has no speaker {unknown[0]!r}. Nothing was changed.")
        done: set[str] = set()
        for code, speaker in found.items():
            if not options["undo"]:
                exclusions.exclude(speaker, options["reason"])
            elif code not in done:
                done.update(exclusions.include(speaker))
        if found and not options["undo"] and corpus.releases.exists():
            self.warn("Releases that are already frozen do not change.")
        return [
            {
                "speaker_id": each.speaker.code,
                "name": each.speaker.name,
                "since": each.created_at.date().isoformat(),
                "reason": each.reason,
            }
            for each in exclusions.standing(corpus)
        ]

    def describe(self, result: Any) -> Sequence[str]:
        line = "{speaker_id} {name}: left out since {since}. {reason}"
        return [line.format(**each).strip() for each in result] or ["Nobody is left out."]
