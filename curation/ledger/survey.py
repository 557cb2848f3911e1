"""Looks over a corpus as a whole after its imports change, for twins and for leaks."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations

from django.db.models import Count

from curation import models
from curation.db import erase, insert, snapshot, writing
from curation.entries import Field, SourceKind
from curation.importers.splits import side_named
from curation.ledger import pairs
from curation.models import Corpus, Crossing, Import, Survey
from curation.policy.twins import RECORD, Sign, Sketch, stated_signs

HELD_OUT, TRAINING, COLLECTION = "held_out", "training", "collection"


def _active(corpus: Corpus) -> list[int]:
    return sorted(corpus.imports.filter(state=Import.State.ACTIVE).values_list("pk", flat=True))


def is_current(corpus: Corpus) -> bool:
    surveyed = Survey.objects.filter(corpus=corpus).values_list("imports", flat=True).first()
    return surveyed == _active(corpus)


def refresh(corpus: Corpus) -> None:
    """Reads without the lock, and starts again if an import flipped meanwhile."""
    while not is_current(corpus):
        with snapshot():
            found = Findings(corpus)
        signs, crossings = found.signs(), found.crossings()
        with writing():
            if not Corpus.objects.filter(pk=corpus.pk).exists():
                return
            if found.imports == _active(corpus):
                _write(found, signs, crossings)


@dataclass
class Group:
    kind: str
    members: set[str] = field(default_factory=set)


class Findings:
    """What the corpus's active imports state by id. It needs no label, so it never lags."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.imports = _active(corpus)
        self.codes = dict(corpus.speakers.filter(listed=True).values_list("pk", "code"))
        self.sketches = {code: Sketch() for code in self.codes.values()}
        self.groups: dict[str, Group] = {}
        self.casts: defaultdict[int, list[str]] = defaultdict(list)
        self._read_records()
        self._read_lists()
        appearances = models.Appearance.objects.filter(listed=True)
        videos = appearances.values("video").annotate(n=Count("*")).filter(n__gt=1)
        shared = appearances.filter(video__in=videos.values("video"))
        for video, speaker in shared.values_list("video", "speaker"):
            if speaker in self.codes:
                self.casts[video].append(self.codes[speaker])
        sharing = {code for cast in self.casts.values() for code in cast}
        theirs = appearances.filter(
            speaker__among=[k for k, c in self.codes.items() if c in sharing]
        )
        for speaker, count in theirs.values_list("speaker").annotate(Count("pk")):
            self.sketches[self.codes[speaker]].videos = count

    def _read_records(self) -> None:
        stated = models.Record.objects.filter(imported__among=self.imports, speaker__isnull=False)
        subsets = defaultdict(set)
        for speaker, name, ids, subset in stated.values_list("speaker", "name", "ids", "subset"):
            sketch = self.sketches[self.codes[speaker]]
            sketch.names.update(filter(None, [name]))
            sketch.ids.update(ids.splitlines())
            subsets[subset].add(self.codes[speaker])
        for subset, codes in subsets.items():
            collection, _, side = subset.rpartition(" ")
            if subset:
                # VoxCeleb trains on `dev`, so only a subset's `test` is taken as held out.
                self._add(subset, HELD_OUT if side_named(side) == "test" else TRAINING, codes)
            if collection and side_named(side):
                self._add(collection, COLLECTION, codes)
                for code in codes:
                    self.sketches[code].collections.add(collection)
        own = Import.objects.filter(pk__among=self.imports, source__kind=SourceKind.CORPUS)
        genders = models.Claim.objects.filter(imported__in=own, field=Field.GENDER).exclude(
            value=""
        )
        for speaker, gender in genders.values_list("record__speaker", "value"):
            if speaker:
                self.sketches[self.codes[speaker]].genders.add(gender)

    def _read_lists(self) -> None:
        members = models.SplitMember.objects.filter(imported__among=self.imports)
        for split, side, speaker in members.values_list("split", "side", "speaker"):
            kind = TRAINING if side == "train" else HELD_OUT
            self._add(f"{split}: {side}", kind, {self.codes[speaker]})
        for imported in Import.objects.filter(pk__among=self.imports, report__read__trials__gt=0):
            named = models.SpeakerListing.objects.filter(imported=imported)
            codes = {self.codes[pk] for pk in named.values_list("speaker", flat=True)}
            self._add(imported.name, HELD_OUT, codes)

    def _add(self, name: str, kind: str, codes: set[str]) -> None:
        (self.groups.get(name) or self.groups.setdefault(name, Group(kind))).members |= codes

    def signs(self) -> list[Sign]:
        return stated_signs(self.sketches, self.casts.values())

    def crossings(self) -> list[Crossing]:
        groups_of = defaultdict(list)
        for name in sorted(self.groups):
            for code in self.groups[name].members:
                groups_of[code].append(name)
        ids = Counter(two for names in groups_of.values() for two in combinations(names, 2))
        videos = defaultdict(list)
        for video, cast in sorted(self.casts.items()):
            present = defaultdict(set)
            for code in cast:
                for name in groups_of[code]:
                    present[name].add(code)
            for first, second in combinations(sorted(present), 2):
                if len(present[first] | present[second]) > 1:
                    videos[first, second].append(video)
        return [
            Crossing(
                corpus=self.corpus,
                first=two[0],
                second=two[1],
                ids=ids[two],
                video_count=len(videos[two]),
                videos=videos[two],
            )
            for two in sorted({*ids, *videos})
        ]


def _write(found: Findings, signs: list[Sign], crossings: list[Crossing]) -> None:
    corpus, pks = found.corpus, {code: pk for pk, code in found.codes.items()}
    stored = models.Pair.objects.filter(corpus=corpus).exclude(sign=RECORD)
    corpus.speakers.filter(pk__among=pairs.store(corpus, stored, signs, pks)).update(stale=True)
    erase(models.GroupMember.objects.filter(corpus=corpus))
    members = [(corpus.pk, pks[c], name) for name, g in found.groups.items() for c in g.members]
    insert(models.GroupMember, "corpus speaker group", sorted(members))
    erase(Crossing.objects.filter(corpus=corpus))
    Crossing.objects.bulk_create(crossings)
    groups = {name: [each.kind, len(each.members)] for name, each in found.groups.items()}
    Survey(corpus=corpus, imports=found.imports, groups=groups).save()
