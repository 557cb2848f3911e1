"""When a video was recorded: what its text says, and what all its claims come to."""

from curation.dating.basis import Basis
from curation.dating.default import date_video
from curation.dating.evidence import Dating, Evidence, Option
from curation.dating.paper import date_video_as_paper
from curation.dating.text import text_statements

__all__ = [
    "Basis",
    "Dating",
    "Evidence",
    "Option",
    "date_video",
    "date_video_as_paper",
    "text_statements",
]
