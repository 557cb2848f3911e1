"""YouTube: a video's title and description, and its upload, recording and live dates."""

import re
from datetime import UTC, datetime
from typing import Any

from curation.entries import Field, SourceKind, SourceSpec, Statement, Video
from curation.sources import google_api
from curation.sources.probes import PROBE_VIDEO, expect, values
from curation.sources.service import Access, Limit, Reply, Service, Step, asking
from curation.sources.text import clean
from curation.sources.web import listed
from curation.values.dates import date_statement

_LIST = google_api.Method("youtube", "v3", "videos", "list")
_PARTS = "snippet,contentDetails,recordingDetails,liveStreamingDetails"
_DURATION = re.compile(r"P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?")
_FIRST_PREMIERES = datetime(2018, 6, 1, tzinfo=UTC)
_LIVE_SLACK_SECONDS = 45
_EPOCH = "1970-01-01"


def _videos(access: Access, ids: list[str]) -> Reply:
    reply = google_api.call(access, _LIST, part=_PARTS, id=",".join(ids))
    found = {item["id"]: _video(item) for item in listed(reply["items"])}
    if not found.keys() <= set(ids):
        raise ValueError("The reply is about other videos.")
    # Private and deleted videos are left out of the reply without a word.
    return Reply([found.get(video) or Video(video, available=False) for video in ids], [])


def _video(item: dict[str, Any]) -> Video:
    snippet = item["snippet"]
    statements = [_day(Field.UPLOAD_DATE, snippet["publishedAt"])]
    if recorded := clean(item.get("recordingDetails", {}).get("recordingDate", "")):
        # A camera whose clock was never set gives the epoch.
        unset = Statement(Field.RECORDING_DATE, recorded, "")
        statements.append(
            unset if recorded.startswith(_EPOCH) else date_statement(Field.RECORDING_DATE, recorded)
        )
    if started := _live_start(item):
        statements.append(_day(Field.RECORDING_DATE, started, basis="live"))
    return Video(
        item["id"],
        title=clean(snippet.get("title", "")),
        description=clean(snippet.get("description", "")),
        statements=statements,
    )


def _day(field: Field, timestamp: str, basis: str = "") -> Statement:
    """YouTube's own clock gave these, so 1 January is not in doubt."""
    day = datetime.fromisoformat(timestamp).date()
    return Statement(field, clean(timestamp), day.isoformat(), "day", basis)


def _live_start(item: dict[str, Any]) -> str:
    """Empty for what may be a premiere, which broadcasts a video recorded at any earlier time.

    No field tells the two apart. A premiere's countdown makes the broadcast longer than the
    video, so one that is as long as its video counts as live.
    """
    broadcast = item.get("liveStreamingDetails", {})
    started: str = broadcast.get("actualStartTime", "")
    if not started or datetime.fromisoformat(started) < _FIRST_PREMIERES:
        return started
    duration = _DURATION.fullmatch(item.get("contentDetails", {}).get("duration", ""))
    if not duration or "actualEndTime" not in broadcast:
        return ""
    days, hours, minutes, seconds = map(int, duration.groups("0"))
    length = ((days * 24 + hours) * 60 + minutes) * 60 + seconds
    on_air = datetime.fromisoformat(broadcast["actualEndTime"]) - datetime.fromisoformat(started)
    return started if on_air.total_seconds() - length <= _LIVE_SLACK_SECONDS else ""


def _check(access: Access) -> str:
    video = PROBE_VIDEO.video
    uploaded = min(values(_ask(access, "videos", [video]).entries, Field.UPLOAD_DATE), default="")
    expect(uploaded.startswith(PROBE_VIDEO.uploaded), f"give the upload date of video {video}")
    return f"Found video {video}, uploaded {uploaded}."


_STEPS = {Step("videos", 50, "youtube"): _videos}
_ask = asking(_STEPS)

SERVICE = Service(
    source=SourceSpec("youtube", SourceKind.SERVICE, licence="YouTube API Services Terms"),
    title="YouTube",
    gives="Titles, descriptions, and upload, recording and live dates of videos.",
    subject="videos",
    endpoint="https://youtube.googleapis.com/",
    search_endpoint="",
    needs_key=True,
    needs_contact=False,
    steps=tuple(_STEPS),
    # Unconfirmed: only the quota of 10,000 calls a day is published.
    limits={"youtube": Limit(per_minute=600, parallel=8)},
    ask=_ask,
    check=_check,
)
