"""Serves a world made for all of VoxCeleb: `python -m tests.standins DATA`.

Prints the product's variables as one line of JSON. Each line of input is then a share of replies
to spoil from now on, or empty, and is answered with the requests so far by rate limit.
"""

import csv
import json
import sys
from collections import Counter
from pathlib import Path

from curation.values.names import display_name
from tests.standins import StandIns, World


def voxceleb(data):
    folder, names, genders = data / "voxceleb", {}, {}
    for file, code, name in (
        ("vox1_meta.csv", "VoxCeleb1 ID", "VGGFace1 ID"),
        ("vox2_meta_named.csv", "VoxCeleb2 ID", "Name"),
    ):
        lines = (folder / file).read_text(encoding="utf-8-sig").splitlines()
        for cells in csv.DictReader(lines, delimiter="\t"):
            row = {column.strip(): cell.strip() for column, cell in cells.items()}
            names[row[code]] = display_name(row[name])
            genders[names[row[code]]] = row["Gender"]
    videos = {
        video: names[code]
        for path in sorted(folder.glob("*_person_videos.json"))
        for code, ids in json.loads(path.read_text()).items()
        for video in ids
    }
    return World.from_tables(data, genders, videos)


def lane(service, request):
    if service != "wikidata":
        return service
    return "wikidata-api" if request.path.endswith("api.php") else "wikidata-query"


if __name__ == "__main__":
    with StandIns(voxceleb(Path(sys.argv[1]))) as stand_ins:
        print(json.dumps(stand_ins.environment()), flush=True)
        for line in sys.stdin:
            if line.strip():
                stand_ins.reset()
                stand_ins.fail_at_random(float(line))
            sent = [(name, each) for name, all_ in stand_ins.requests.items() for each in all_]
            counts = Counter(lane(name, request) for name, request in sent)
            counts["spoilt"] = sum(bool(request.fault) for _, request in sent)
            print(json.dumps(counts), flush=True)
