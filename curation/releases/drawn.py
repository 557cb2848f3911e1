"""The drawn split, whose sides are kept from one release to the next."""

from curation.db import erase, insert, writing
from curation.models import Corpus, DrawnSide
from curation.releases import splits
from curation.releases.frozen import DRAWN, Frozen
from curation.releases.options import DEFAULTS, Options


def add_drawn_split(corpus: Corpus, frozen: Frozen, options: Options, provisional: bool) -> None:
    """The sides are read and kept under one lock, so that two releases at once agree on them."""
    person = dict(frozen.speakers.pick("speaker_id", "person_id"))
    strata = splits.strata(frozen)
    # Files named like the drawn split carry it over from another workspace.
    given = {code: side for split, code, side in frozen.splits.rows if split == DRAWN}
    told = (options.seed, options.test_share) != (DEFAULTS.seed, DEFAULTS.test_share)
    with writing():
        kept = DrawnSide.objects.filter(speaker__corpus=corpus)
        settled, tried = (
            dict(kept.filter(provisional=each).values_list("speaker__code", "side"))
            for each in (False, True)
        )
        earlier = ({} if told else tried) | given | settled
        sides = splits.draw(strata, person, earlier, options.seed, options.test_share)
        pks = dict(corpus.speakers.values_list("code", "pk"))
        new = {
            pks[code]: (side, provisional and code not in settled)
            for code, side in sides.items()
            if side != settled.get(code)
        }
        erase(kept.filter(speaker__among=new))
        insert(DrawnSide, "speaker side provisional", [(pk, *row) for pk, row in new.items()])
    frozen.drawn.rows = sorted(sides.items())
    frozen.about["counts"]["newly_dealt"] = dealt = len(sides.keys() - earlier.keys())
    notes = frozen.about["notes"]
    if told and dealt < len(sides):
        notes.append(
            f"The seed and test share dealt {dealt:,} of {len(sides):,} speakers. "
            "The others keep their side from earlier releases."
        )
    if any(side == splits.TEST and tried.get(code) == splits.TRAIN for code, side in sides.items()):
        notes.append("Earlier experiments may have trained on speakers whom this release tests on.")
