"""Markup is planted wherever people and sources can write, and every linked page is read."""

import csv
import json
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin, urlsplit

from django.urls import resolve

from curation.models import Conflict, Decision
from tests.modeling.small import RECIPE, SPEAKERS, write_corpus
from tests.reviewing import answer

MARKUP = '"\'><planted x=1 {{7|add:7}} \\input{planted}>" planted="1'
TEXT = f"</script></title></textarea>{MARKUP}\r\nX-Planted: 1"
LINK = "javascript:planted()"
PAGES_OF_A_KIND = 12


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.links, self.faults, self.in_plot = [], [], False
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.in_plot = tag == "script" and given.get("type") == "application/json"
        if "planted" in (tag, *given):
            self.faults.append(self.get_starttag_text())
        for address in filter(None, map(given.get, ("href", "src", "action", "formaction"))):
            if urlsplit(address).scheme not in ("", "http", "https", "data"):
                self.faults.append(address)
        self.links += [given["href"]] if tag == "a" and "href" in given else []

    def handle_data(self, data):
        # Plotly reads tags in its labels.
        if self.in_plot and data.strip() and "<planted" in json.dumps(json.loads(data)):
            self.faults.append("a plot's label")

    def handle_endtag(self, tag):
        self.in_plot = False


def write(path, *rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def plant(folder):
    write_corpus(folder)
    odd = "\"'><planted>"
    write(
        folder / "speakers.csv",
        ["speaker_id", "name", "gender", "age", "split", "subset", "nationality", TEXT],
        *([code, f"{code}{TEXT}", *rest, TEXT, TEXT, TEXT] for code, *rest in SPEAKERS),
        *([code, TEXT, "f", "", "", TEXT, "", ""] for code in (odd, "twin")),
    )
    write(
        folder / f"{odd}.csv",
        ["speaker_id", "name", "gender", "birth_date", "description", "url", "picture"],
        *([code, TEXT, "m", TEXT, TEXT, LINK, LINK] for code in (odd, "s00")),
    )
    write(
        folder / "people.csv",
        ["record_id", "name", "gender", "birth_year", "description", "url", "picture", "aliases"],
        *([f"{odd}{n}", f"s01{TEXT}", "m", 1950 + 9 * n, TEXT, LINK, LINK, TEXT] for n in (1, 2)),
    )
    write(
        folder / "videos.csv",
        ["speaker_id", "video_id", "title", "description", "upload_date", "recording_date"],
        *([code, odd, f"{TEXT} 3 May 2012", TEXT, "2012-06-01", "2010"] for code in (odd, "s00")),
    )
    return folder


def test_planted_markup_stays_text(command, web, tmp_path):
    command("ingest", plant(tmp_path / "small"), "--corpus", "small")
    command("release", "v1", "--out", tmp_path / "v1")
    conflicts = list(Conflict.objects.all())
    assert {each.kind for each in conflicts} >= {"mislabel", "identity", "recording_date"}
    for conflict in conflicts:
        answer(web, conflict, action="note", note=TEXT)
    mislabel = next(each for each in conflicts if each.kind == "mislabel")
    for citation in (TEXT, LINK):
        answer(web, mislabel, subject="gender", value="male", citation=citation, note=TEXT)
        mislabel = next(each for each in reversed(conflicts) if each.kind == "mislabel")
    assert Decision.standing().count() == 2
    web.post("/corpora/small/quality/", {"guidelines": TEXT})
    web.post("/account/tokens/", {"name": TEXT})
    command("release", "v2", "--out", tmp_path / "v2")
    recipe = RECIPE
    for title in ("Small", "Age", "Gender"):
        recipe = recipe.replace(f'"{title}"', json.dumps(f"{title}{MARKUP}"))
    (path := tmp_path / "\"'><planted>.toml").write_text(recipe)
    command("experiment", path)

    waiting = ["/", *(each.get_absolute_url() for each in conflicts)]
    seen, visits, shown, faults = set(), Counter(), set(), []
    while waiting:
        url = waiting.pop(0)
        name = resolve(unquote(urlsplit(url).path)).url_name
        if url in seen or visits[name] >= PAGES_OF_A_KIND or name.startswith("api-"):
            continue
        seen.add(url)
        visits[name] += 1
        response = web.get(url, follow=True)
        assert response.status_code == 200, url
        url = response.redirect_chain[-1][0] if response.redirect_chain else url
        faults += [(url, each) for each in response.headers.items() if "<planted" in str(each)]
        text = response.getvalue().decode(errors="replace")
        if "planted" in text:
            shown.add(url.rpartition(".")[2] if name == "experiment_download" else name)
        if url.endswith(".tex") and "\\input" in text:
            faults.append((url, "a LaTeX command"))
        if "html" in response["Content-Type"]:
            page = Page(text)
            faults += [(url, each) for each in page.faults]
            if "attachment" not in response.get("Content-Disposition", ""):
                links = (urljoin(url, each).partition("#")[0] for each in page.links)
                waiting += [link for link in links if link.startswith("/")]
    assert not faults
    assert shown >= {
        *("account", "experiment", "history", "import", "imports", "jobs", "mislabels", "queue"),
        *("review", "speaker", "speakers", "html", "tex"),
    }
