"""A scored corpus as a file."""

from collections.abc import Iterator

from curation.models import Video
from modeling.models import Scoring
from modeling.reports.downloads import csv_lines


def scores_csv(scoring: Scoring) -> Iterator[str]:
    """Its columns are named so that no import takes them for labels."""
    header = (
        "speaker_id video_id clip predicted_age predicted_age_low predicted_age_high "
        "predicted_gender probability message"
    )
    rows = scoring.scores.order_by("utterance").values_list(
        *("utterance__appearance__speaker__code", "utterance__appearance__video__key"),
        *("utterance__clip", "age", "age_low", "age_high", "gender", "gender_probability"),
        "message",
    )
    return csv_lines(header, ((r[0], Video.name_of(r[1]), *r[2:]) for r in rows.iterator()))
