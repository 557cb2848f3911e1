import pytest

from benchmarks.recording_dates import Sample, Score, main, score, voxceleb_titles
from curation.dating import date_video, date_video_as_paper
from curation.values.partial_date import PartialDate
from tests.real_data import DATA, needs_real_data

SAMPLES = [
    Sample("a", "Talk 28.01.2013", "", PartialDate(2013)),
    Sample("b", "Talk 2013", "", PartialDate(2013)),
    Sample("c", "Recorded in 1998", "", PartialDate(2013)),
]


def test_a_score_counts_dated_videos_and_those_of_the_upload_year():
    assert score(SAMPLES, date_video, 0, weak=True) == Score(dated=3, agree=2)
    assert score(SAMPLES, date_video, 0, weak=False) == Score(dated=2, agree=1)
    assert score(SAMPLES, date_video_as_paper, 3, weak=True) == Score(dated=0, agree=0)


def test_missing_data_is_named(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([str(tmp_path)])
    assert "enrichment_2021_labels.csv is missing" in capsys.readouterr().err


@needs_real_data
def test_the_papers_rule_finds_the_year_in_the_titles_that_passed_it():
    titles = voxceleb_titles(DATA)
    assert score(titles, date_video_as_paper, 0, weak=True).agree > 0.99 * len(titles)


@needs_real_data
def test_real_titles_alone_date_a_fifth_of_their_videos_to_the_labelled_year():
    titles = voxceleb_titles(DATA)
    dated, agree = score(titles, date_video, None, weak=True)
    assert dated > 0.2 * len(titles)
    assert agree > 0.97 * dated
