from collections.abc import Sequence
from typing import Any

from curation.management import base


class Command(base.Command):
    help = "Derives every link, label and conflict again from the claims and decisions."

    def run(self, **options: Any) -> Any:
        return base.run_job("rebuild", "Rebuild all labels", {})

    def describe(self, result: Any) -> Sequence[str]:
        return [f"Relabelled {result['speakers']:,} speakers."]
