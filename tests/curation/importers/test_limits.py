import gzip
import io
import json

import pytest
from openpyxl import Workbook

from curation.errors import UserError
from curation.importers import limits, open_file
from tests.curation.importers.entries import skipped_rows, workbook

TABLE = "speaker,age\n" + "s1,31\n" * 5000


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("MAX_FILE_BYTES", TABLE, "its size"),
        ("MAX_FILE_BYTES", gzip.compress(TABLE.encode()), "its expanded size"),
        ("MAX_FILE_BYTES", workbook(A=[["name"], ["x" * 30_000]]), "its expanded size"),
        ("MAX_JSON_CHARACTERS", json.dumps([{"speaker": "s1"}] * 1000), "its text"),
        ("MAX_JSON_VALUES", json.dumps([{}] * 6000), "its content"),
        ("MAX_LINE_CHARACTERS", "speaker,age\n" + "x" * 20_000, "row 2"),
        ("MAX_ROWS", TABLE + "\n" * 6000, "its length"),
    ],
    ids=["plain", "gzip", "xlsx", "json", "values", "line", "rows"],
)
def test_a_file_past_a_limit_is_refused(read, monkeypatch, limit, content, message):
    monkeypatch.setattr(limits, limit, 10_000)
    with pytest.raises(UserError, match=f"{message} is over the limit of 10,000"):
        read(content)


@pytest.mark.parametrize("shape", ["video,title\nv1,%s\n", '[{"video": "v1", "title": "%s"}]'])
def test_an_overlong_cell_is_refused(read, shape):
    assert len(read(shape % ("x" * limits.MAX_CELL_CHARACTERS))) == 1
    with pytest.raises(UserError, match="a cell in row"):
        read(shape % ("x" * (limits.MAX_CELL_CHARACTERS + 1)))


@pytest.mark.parametrize("end", ['"\n', '",2020\r\n', '"'])
@pytest.mark.parametrize("times", [1, 3])
def test_an_overlong_cell_of_many_lines_is_refused(read, end, times):
    cell = 'a ""b"" c\n' * (limits.MAX_CELL_CHARACTERS // 8 * times) + "d"
    with pytest.raises(UserError, match="a cell in row 3"):
        read(f'video,title,recorded\nv0,a,\nv1,"{cell}{end}')


@pytest.mark.parametrize("last", ["v2,plain\n", 'v2,"a, b"\n'])
def test_a_stray_quote_in_a_long_file_is_no_overlong_cell(read, last):
    rows = f"v1,{'x' * 1000}\n" * 200
    entries = read(f'video,title\nv0,"stray\n{rows}v0,"again\n{rows}{last}')
    assert (skipped_rows(entries), len(entries)) == ([2, 203], 403)


def test_too_many_columns_are_refused(read):
    with pytest.raises(UserError, match="its width"):
        read("speaker" + ",x" * limits.MAX_COLUMNS)


def test_a_cell_in_a_sheets_far_corner_is_refused_before_loading(read):
    book, stream = Workbook(), io.BytesIO()
    book.active["A1"] = "speaker"
    book.active["XFD1048576"] = "stray"
    book.save(stream)
    with pytest.raises(UserError, match="last filled row and column"):
        read(stream.getvalue(), "speakers.xlsx")


def test_too_many_rows_are_refused_before_the_first_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 100_000)
    (tmp_path / "speakers.csv").write_text(TABLE * 21)
    with pytest.raises(UserError, match="its length"):
        open_file(tmp_path / "speakers.csv")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_rows_are_counted_before_any_is_read(write, monkeypatch, end):
    monkeypatch.setattr(limits, "MAX_ROWS", 4000)
    with pytest.raises(UserError, match="4,000 rows"):
        open_file(write(TABLE.replace("\n", end)))
