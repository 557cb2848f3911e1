from curation.models.corpus import Appearance, Corpus, Speaker, Video
from curation.models.evidence import Claim, Record, RecordKey, VideoText, VoiceFlag
from curation.models.fetching import Ask, Fetch, Lane, SavedReply, ServiceSetting
from curation.models.imports import (
    AppearanceListing,
    Import,
    Source,
    SpeakerListing,
    SplitMember,
    Trial,
    Utterance,
)
from curation.models.jobs import Job
from curation.models.labels import AgeLabel, Link, SpeakerLabel, Vote
from curation.models.releases import Release, ReleaseContent
from curation.models.review import Conflict, Decision

__all__ = [
    "AgeLabel",
    "Appearance",
    "AppearanceListing",
    "Ask",
    "Claim",
    "Conflict",
    "Corpus",
    "Decision",
    "Fetch",
    "Import",
    "Job",
    "Lane",
    "Link",
    "Record",
    "RecordKey",
    "Release",
    "ReleaseContent",
    "SavedReply",
    "ServiceSetting",
    "Source",
    "Speaker",
    "SpeakerLabel",
    "SpeakerListing",
    "SplitMember",
    "Trial",
    "Utterance",
    "Video",
    "VideoText",
    "VoiceFlag",
    "Vote",
]
