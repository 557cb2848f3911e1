from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from curation.errors import UserError
from curation.management import base
from curation.models import Corpus
from curation.policy import POLICIES
from curation.releases.export import FORMATS, check_destination, write_folder


class Command(base.Command):
    help = "Freezes the labels under a version, if it is new, and exports that release."

    def add_options(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("name", metavar="VERSION")
        add("--corpus", default="", metavar="NAME", help="needed where there are several")
        add("--policy", choices=list(POLICIES), help="default: default")
        add(
            "--format",
            action="append",
            default=[],
            choices=list(FORMATS),
            help="csv is always written",
        )
        add("--out", required=True, type=Path, metavar="DIR")

    def run(self, **options: Any) -> Any:
        corpus, version, policy = (
            Corpus.named(options["corpus"]),
            options["name"],
            options["policy"],
        )
        release = corpus.releases.filter(version=version).first()
        check_destination(options["out"])
        if release is None:
            params = {"corpus": corpus.pk, "version": version, "policy": policy or "default"}
            base.run_job("release", f"Release {corpus.name} {version}", params)
            release = corpus.releases.get(version=version)
        elif policy not in (None, release.policy):
            raise UserError(
                f"Release {version} has the {release.policy} policy. Choose a new version."
            )
        else:
            self.warn(
                f"Release {version} is exported as it was frozen, on {release.created_at:%F}."
            )
        for note in release.manifest["notes"]:
            self.warn(note)
        return {
            "out": str(options["out"]),
            **write_folder(release, options["format"], options["out"]),
        }

    def describe(self, result: Any) -> Sequence[str]:
        counts, withheld = result["counts"], result["withheld"]
        return [
            "Wrote {corpus} {version} to {out}: ".format(**result) + ", ".join(result["files"]),
            f"{counts['speakers']:,} speakers, with {counts['genders']:,} genders, "
            f"{counts['birth_years']:,} birth years and {counts['ages']:,} ages",
            f"{withheld['conflicts']:,} open conflicts withhold {withheld['genders']:,} genders, "
            f"{withheld['birth_years']:,} birth years and {withheld['ages']:,} ages",
        ]
