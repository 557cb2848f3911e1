import pytest

from curation.models import Appearance, Import, SpeakerLabel
from curation.views import paging


def walk(web, query):
    """Every row of every page, and the count that the first page gave."""
    first = web.get(f"/corpora/sample/appearances/?{query}").context["page"]
    later = (
        web.get(f"/corpora/sample/appearances/?{query}&page={number}").context["page"]
        for number in first.paginator.page_range[1:]
    )
    return [row for page in (first, *later) for row in page], first.paginator.count


@pytest.mark.parametrize(("query", "text"), [("", ""), ("q=wick", "wick"), ("q=zzz", "zzz")])
def test_skipping_whole_speakers_loses_and_repeats_no_row(sample, web, monkeypatch, query, text):
    monkeypatch.setattr(paging, "PAGE_SIZE", 23)
    rows = Appearance.objects.filter(speaker__search_text__contains=text)
    expected = list(rows.order_by("speaker__code", "video_id"))
    assert walk(web, query) == (expected, len(expected))


@pytest.mark.parametrize("query", ["reaches=dated", "once=per_video"])
def test_pages_read_from_either_end_make_up_the_whole_list(sample, web, monkeypatch, query):
    monkeypatch.setattr(paging, "PAGE_SIZE", 10_000)
    whole, count = walk(web, query)
    monkeypatch.setattr(paging, "PAGE_SIZE", count // 5 + 1)
    assert walk(web, query) == (whole, len(whole))


@pytest.mark.parametrize("label", ["gender", "birth_year", "nationality", "age"])
def test_a_speaker_who_is_not_labelled_yet_lacks_every_label(sample, web, label):
    SpeakerLabel.objects.all().delete()
    has, lacks = (
        web.get(f"/corpora/sample/speakers/?{name}={label}").context["page"].paginator.count
        for name in ("has", "lacks")
    )
    assert (has, lacks) == (0, sample.speakers.count())


def test_the_counts_follow_a_withdrawal(sample, web, command):
    command("imports", "--withdraw", Import.objects.get(name="sample").pk)
    rows, count = walk(web, "")
    assert len(rows) == count == Appearance.objects.filter(listed=True).count()
