"""What was ever claimed about a speaker, and finding what was decided."""

from collections.abc import Sequence

import django_filters as filters

from curation.facts import Action, Kind
from curation.filters import ConflictSearch
from curation.matching.match import Link
from curation.models import Claim, Import, Record, RecordKey, Speaker

ACTIONS = [(action.value, action.replace("_", " ")) for action in Action]


class DecisionFilter(filters.FilterSet):
    q = ConflictSearch("conflict")
    corpus = filters.CharFilter("corpus__name")
    kind = filters.ChoiceFilter("conflict__kind", choices=[(k.value, k.heading) for k in Kind])
    username = filters.CharFilter()
    action = filters.ChoiceFilter(choices=ACTIONS)
    batch = filters.UUIDFilter()


def claim_history(speaker: Speaker, links: Sequence[Link]) -> list[tuple[Claim, str]]:
    """Newest first, each with its link's state, or else `withdrawn` or `superseded`."""
    states = {link.record.id: str(link.state) for link in links}
    keys = RecordKey.objects.filter(record__among=states).values("key")
    namesakes = RecordKey.objects.filter(key__in=keys, record__speaker=None)
    stated = Record.objects.filter(speaker=speaker)
    records = {*stated.values_list("pk", flat=True), *namesakes.values_list("record", flat=True)}
    claims = Claim.objects.filter(record__among=records).select_related(
        "imported", "source", "record"
    )
    history = []
    for claim in claims.order_by("-imported", "pk"):
        record, imported = claim.record, claim.imported
        if record is None or imported.corpus_id not in (None, speaker.corpus_id):
            continue
        if record.pk in states:
            history.append((claim, states[record.pk]))
        elif imported.state in (Import.State.WITHDRAWN, Import.State.SUPERSEDED):
            history.append((claim, imported.state))
    return history
