from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from curation.ledger.statistics import open_conflicts
from curation.models import Corpus, Job, Role
from curation.team.roles import has_role
from curation.views.common import user_of


def navigation(request: HttpRequest) -> dict[str, Any]:
    """Lazy, since fragments and the login page have no navigation."""

    def gather() -> dict[str, Any]:
        corpora = list(Corpus.in_use())
        named = request.resolver_match.kwargs.get("corpus") if request.resolver_match else None
        if named and request.session.get("corpus") != named:
            request.session["corpus"] = named
        chosen = (corpus for corpus in corpora if corpus.name == request.session.get("corpus"))
        corpus = next(chosen, corpora[0] if corpora else None)
        return {
            "corpora": corpora,
            "corpus": corpus,
            "open": open_conflicts([corpus]).count() if corpus else 0,
            "busy": Job.objects.filter(state__in=Job.UNFINISHED).count(),
        }

    def can() -> dict[str, bool]:
        user = user_of(request)
        return {"annotate": has_role(user, Role.ANNOTATOR), "curate": has_role(user, Role.CURATOR)}

    return {"nav": SimpleLazyObject(gather), "can": SimpleLazyObject(can)}
