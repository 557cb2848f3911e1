import pytest

from curation.models import AgeLabel, Appearance, Import, SpeakerLabel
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


def test_a_search_within_a_filter_counts_only_a_little_ahead(sample, web, monkeypatch):
    url = "/corpora/sample/appearances/?q=a&once=per_video"
    monkeypatch.setattr(paging, "PAGE_SIZE", 10_000)
    monkeypatch.setattr(paging, "LOOK_AHEAD", 10_000)
    whole = list(web.get(url).context["page"])
    monkeypatch.setattr(paging, "PAGE_SIZE", 10)
    monkeypatch.setattr(paging, "LOOK_AHEAD", 20)
    second, last = web.get(f"{url}&page=2"), web.get(f"{url}&page=99999")
    assert list(second.context["page"]) == whole[10:20]
    assert "11–20 of more than 30" in second.text
    assert "Each video is listed once" in second.text
    assert last.context["page"][-1] == whole[-1]
    assert f"{len(whole):,} of {len(whole):,}<" in last.text


def test_the_list_of_ages_has_the_true_count(sample, web):
    count = web.get("/corpora/sample/ages/").context["page"].paginator.count
    assert count == AgeLabel.objects.exclude(age=None).count() > 0


def test_a_search_finds_a_pair_by_either_speaker(sample, web):
    pair = sample.conflicts.exclude(other=None).first()
    for code in pair.speakers:
        assert pair in web.get(f"/corpora/sample/conflicts/?q={code}").context["page"]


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
