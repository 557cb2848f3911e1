from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from curation.management import base
from curation.models import Corpus
from curation.policy import POLICIES
from curation.releases.folders import check_destination, write_folder
from curation.releases.formats import FORMATS
from curation.releases.freeze import check_frozen_as, job_for
from curation.releases.options import DEFAULTS, PRIVATE, Options


class Command(base.Command):
    help = "Freezes the labels under a version, if it is new, and exports that release."

    def add_options(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("name", metavar="VERSION")
        add("--corpus", default="", metavar="NAME", help="needed where there are several")
        add("--format", action="append", default=[], choices=list(FORMATS), help="besides csv")
        add("--out", required=True, type=Path, metavar="DIR")
        add = parser.add_argument_group("frozen with the release").add_argument
        add("--policy", choices=list(POLICIES), help="default: default")
        for name, what in PRIVATE.items():
            flag = f"--with-{name.replace('_', '-')}"
            add(flag, dest=name, action="store_true", default=None, help=f"include {what}")
        add("--seed", type=int, help="deals new speakers in the drawn split")
        add("--test-share", type=float, metavar="SHARE", help=f"default: {DEFAULTS.test_share}")
        add("--authors", metavar="NAMES", help="for the citation, joined by 'and'")
        add("--licence", metavar="NAME", help="the release's own")

    def run(self, **options: Any) -> Any:
        corpus, version = Corpus.named(options["corpus"]), options["name"]
        names = ["policy", *(each.name for each in fields(Options))]
        asked = {name: options[name] for name in names if options[name] is not None}
        check_destination(options["out"])
        if release := corpus.releases.filter(version=version).first():
            check_frozen_as(release, asked)
            self.warn(
                f"Release {version} is exported as it was frozen, on {release.created_at:%F}."
            )
        else:
            policy = asked.pop("policy", "default")
            base.run_job(*job_for(corpus, version, policy, Options(**asked), options["format"]))
            release = corpus.releases.get(version=version)
        for note in release.manifest["notes"]:
            self.warn(note)
        manifest = write_folder(release, options["format"], options["out"])
        return {"out": str(options["out"]), **manifest}

    def describe(self, result: Any) -> Sequence[str]:
        counts, withheld = result["counts"], result["withheld"]
        return [
            "Wrote {corpus} {version} to {out}: ".format(**result) + ", ".join(result["files"]),
            f"{counts['speakers']:,} speakers, with {counts['genders']:,} genders, "
            f"{counts['birth_years']:,} birth years and {counts['ages']:,} ages",
            f"{withheld['conflicts']:,} open conflicts withhold {withheld['genders']:,} genders, "
            f"{withheld['birth_years']:,} birth years and {withheld['ages']:,} ages",
        ]
