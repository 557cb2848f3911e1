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
from curation.models.labels import AgeLabel, Link, SpeakerLabel, Tally, Vote
from curation.models.people import Crossing, GroupMember, Pair, Survey
from curation.models.releases import DrawnSide, Exclusion, Release, ReleaseContent, ReleaseFile
from curation.models.review import Conflict, Decision, Hold
from curation.models.team import Event, Invitation, LoginAttempt, Membership, Role, Token

__all__ = [
    "AgeLabel",
    "Appearance",
    "AppearanceListing",
    "Ask",
    "Claim",
    "Conflict",
    "Corpus",
    "Crossing",
    "Decision",
    "DrawnSide",
    "Event",
    "Exclusion",
    "Fetch",
    "GroupMember",
    "Hold",
    "Import",
    "Invitation",
    "Job",
    "Lane",
    "Link",
    "LoginAttempt",
    "Membership",
    "Pair",
    "Record",
    "RecordKey",
    "Release",
    "ReleaseContent",
    "ReleaseFile",
    "Role",
    "SavedReply",
    "ServiceSetting",
    "Source",
    "Speaker",
    "SpeakerLabel",
    "SpeakerListing",
    "SplitMember",
    "Survey",
    "Tally",
    "Token",
    "Trial",
    "Utterance",
    "Video",
    "VideoText",
    "VoiceFlag",
    "Vote",
]
