"""A small corpus in VoxCeleb's files, and a world that knows its people and videos."""

import json

from tests.standins import Human, Upload

ADA = Human("Ada Vale", "female", "1980-05-17", countries="Ireland", qid="Q101")
ACTOR = Human(
    "Paolo Ruffini",
    "male",
    "1978-11-26",
    countries="Italy",
    description="Italian actor",
    sitelinks=9,
    qid="Q102",
    title="Paolo Ruffini (actor)",
)
MATHEMATICIAN = Human(
    "Paolo Ruffini",
    "male",
    "1765-09-22",
    "1822-05-10",
    description="Italian mathematician",
    sitelinks=45,
    qid="Q103",
    title="Paolo Ruffini",
)
PEOPLE = [ADA, MATHEMATICIAN, ACTOR]
VIDEOS = [
    Upload("ada00000001", "Ada Vale on zeppelins, 28.01.2013", "Filmed beside a quokka."),
    Upload("paolo000001", "Intervista", recorded="2014-03-02T00:00:00Z"),
]
SPEAKERS = {"Ada Vale": ["ada00000001", "gone0000001"], "Paolo Ruffini": ["paolo000001"]}


def write_corpus(folder, speakers):
    """`speakers` maps names to video ids. The ids count from id10001."""
    folder.mkdir(exist_ok=True)
    codes = {name: f"id{10001 + number}" for number, name in enumerate(speakers)}
    rows = [("VoxCeleb1 ID", "VGGFace1 ID", "Gender", "Nationality", "Set")]
    rows += [(code, name, "", "", "dev") for name, code in codes.items()]
    (folder / "vox1_meta.csv").write_text("".join("\t".join(row) + "\n" for row in rows))
    videos = {codes[name]: ids for name, ids in speakers.items()}
    (folder / "voxceleb_person_videos.json").write_text(json.dumps(videos))
    return folder


def crowd(count, videos_each=1):
    """The speakers, people and uploads of a corpus that takes many requests."""
    speakers = {
        f"Guest{n} Number": [f"v{n:05}{each:05}" for each in range(videos_each)]
        for n in range(count)
    }
    people = [Human(name, "female", f"{1950 + n % 40}-03-15") for n, name in enumerate(speakers)]
    uploads = [Upload(v, f"{name} in 2015") for name, ids in speakers.items() for v in ids]
    return speakers, people, uploads
