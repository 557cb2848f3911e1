"""The rule of Hechmi et al., section 2.2: the upload year, if the text repeats it."""

from collections.abc import Sequence

from curation.dating.evidence import (
    DESCRIPTION,
    TITLE,
    Dating,
    E,
    Option,
    date_of,
    earliest_upload,
    in_order,
    sort_out,
    spells_year,
)
from curation.values.partial_date import PartialDate

IN_BOTH = "the upload year in the title and the description"
IN_TITLE = "the upload year in the title"


def date_video_as_paper(evidence: Sequence[E]) -> Dating[E]:
    """Any whole year counts, a copyright line's too. Recording dates are not consulted."""
    uploads, _, text = sort_out(evidence)
    upload, behind = earliest_upload(uploads)
    if not (upload and (option := upload_year(text, upload, behind))):
        return Dating(upload=upload)
    title_only = option.reason == IN_TITLE
    return Dating(option.date, title_only, option.reason, option.evidence, upload, (option,))


def upload_year(text: Sequence[E], upload: PartialDate, behind: Sequence[E]) -> Option[E] | None:
    """The upload year, if the title names it. `behind` are the upload date's claims."""
    year = upload.year
    naming = [c for c in text if date_of(c).year == year and spells_year(c.raw, year)]
    fields = {claim.field for claim in naming}
    if TITLE not in fields:
        return None
    reason = IN_BOTH if DESCRIPTION in fields else IN_TITLE
    return Option(PartialDate(year), reason, (*behind, *in_order(naming)))
