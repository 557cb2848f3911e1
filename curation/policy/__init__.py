"""Policies: pure functions from a speaker's dossier to labels and conflicts."""

from collections.abc import Callable

from curation.facts import Dossier
from curation.policy.default import apply_default
from curation.policy.outcome import Outcome
from curation.policy.paper import apply_paper

Policy = Callable[[Dossier], Outcome]

POLICIES: dict[str, Policy] = {"default": apply_default, "paper": apply_paper}
