"""Published tables that are read like any other, but whose source and quirks are known."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from curation.entries import CorpusSpec, SourceSpec
from curation.importers.tables import Table
from curation.importers.voxceleb import VOXCELEB, VOXCELEB_SOURCE


@dataclass(frozen=True)
class Preset:
    """A table with all of `headers` is this one. `fields` gives fields their unusual headers."""

    headers: str = ""
    source: SourceSpec | None = None
    corpus: CorpusSpec | None = None
    fields: Mapping[str, str] = field(default_factory=dict)
    subset_prefix: str = ""


PRESETS = (
    Preset(
        "voxceleb1id vggface1id gender set",
        VOXCELEB_SOURCE,
        VOXCELEB,
        fields={"name": "vggface1id"},
        subset_prefix="VoxCeleb1 ",
    ),
    Preset(
        "voxceleb2id vggface2id gender set", VOXCELEB_SOURCE, VOXCELEB, subset_prefix="VoxCeleb2 "
    ),
    Preset("encurid name numlangs birthyear", SourceSpec("pantheon", licence="CC BY 4.0")),
    Preset(
        "dbpediaresource birthdate",
        SourceSpec("dbpedia-births", origins=("dbpedia",), licence="CC BY-SA 4.0"),
    ),
    Preset("wikipediatitle birthyear deathyear", SourceSpec("yago3", licence="Apache-2.0")),
    Preset(
        "qid personlabel birthdate deathdate list",
        SourceSpec("wikidata-deceased", origins=("wikidata",), licence="CC0"),
        fields={"occupation": "list"},
    ),
    Preset(
        "freebasemid wikidataid dbpediauri name",
        SourceSpec("freebase", licence="BSD-3-Clause and MIT"),
    ),
)


def preset_of(table: Table) -> Preset:
    return next((preset for preset in PRESETS if table.has(preset.headers)), Preset())
