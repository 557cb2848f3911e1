"""Dossiers by hand, and at random."""

from itertools import count

from hypothesis import strategies as st

from curation.dating import text_statements
from curation.entries import Field, SourceKind, SourceSpec
from curation.facts import Action, Answer, Claim, Dossier, Record, Recording
from curation.values.dates import date_statement

NAME = "Ada Quill"
CORPUS = SourceSpec("corpus", SourceKind.CORPUS, ("corpus",))
ALMANAC = SourceSpec("almanac", origins=("almanac",))
REGISTER = SourceSpec("register", origins=("register",))
COPY = SourceSpec("copy-of-almanac", origins=("almanac",))
YOUTUBE = SourceSpec("youtube", SourceKind.SERVICE, ("youtube",))

_ids = count(1)


def record(source, *, by_id=False, gender="", born="", died="", countries=(), age=""):
    by_id = by_id or source is CORPUS
    made = Record(next(_ids), source, "s1" if by_id else NAME, NAME, by_id)
    said = [
        *(
            date_statement(f, v)
            for f, v in ((Field.BIRTH_DATE, born), (Field.DEATH_DATE, died))
            if v
        ),
        *((f, v, v, "", "") for f, v in ((Field.GENDER, gender), (Field.AGE, age)) if v),
        *((Field.NATIONALITY, each, each, "", "") for each in countries),
    ]
    made.claims = [Claim(next(_ids), source, *each, made.handle, by_id) for each in said]
    return made


def video(number=1, *, recorded="", uploaded="", title="", description="", age="", source=YOUTUBE):
    dates = (Field.RECORDING_DATE, recorded), (Field.UPLOAD_DATE, uploaded)
    said = [*(date_statement(f, v) for f, v in dates if v), *text_statements(title, description)]
    ages = [Claim(next(_ids), CORPUS, Field.AGE, age, age)] if age else []
    return Recording(number, [Claim(next(_ids), source, *each) for each in said], ages)


def dossier(*parts, **fields):
    records = [each for each in parts if isinstance(each, Record)]
    if not any(each.source is CORPUS for each in records):
        records.insert(0, record(CORPUS))
    recordings = [each for each in parts if isinstance(each, Recording)]
    answers = [each for each in parts if isinstance(each, Answer)]
    return Dossier(1, "s1", (2005, 2018), records, recordings, answers, **fields)


def answer_to(question, option=None, action=Action.CHOOSE):
    value, records = (option.value, option.records) if option else ("", ())
    about = question.topic, action, question.subject, value
    return Answer(next(_ids), *about, frozenset(records), frozenset(question.seen), question.video)


def correction(subject, value, *having_seen, video=None, action=Action.CHOOSE):
    """An answer that no conflict asked for, by someone who saw these records and videos."""
    claims = [c for each in having_seen for c in getattr(each, "claims", None) or each.dates]
    seen = frozenset(claim.signature for claim in claims)
    return Answer(
        next(_ids), f"correction:{subject}", action, subject, value, seen=seen, video=video
    )


def labels(outcome):
    """What a release would hold."""
    return {
        "gender": outcome.gender and outcome.gender[:2],
        "birth": outcome.birth and outcome.birth[:2],
        "nationality": outcome.nationality and outcome.nationality[:2],
        "ages": {age.video: age[1:6] for age in outcome.ages},
    }


def kinds(outcome):
    return sorted(question.kind for question in outcome.questions)


def maybe(*values):
    return st.sampled_from(["", *values])


def records_of(source, by_id=None):
    return st.builds(
        record,
        st.just(source),
        by_id=st.booleans() if by_id is None else st.just(by_id),
        gender=maybe("female", "male", "non-binary"),
        born=maybe("1970", "1970-06-15", "1970-12-31", "1971", "1936-02-29", "2010"),
        died=maybe("", "", "1999", "2011-03-04"),
        countries=st.sets(st.sampled_from(["FR", "NO"])),
    )


def videos(number):
    return st.builds(
        video,
        st.just(number),
        recorded=maybe("", "2012", "2012-06-15", "2008-02", "1971"),
        uploaded=maybe("2012-06-20", "2016-01-01"),
        title=maybe("Interview 2012", "Live on 14 March 2012", "1984"),
        description=maybe("Our guest in 2012.", "Recorded February 2006."),
        age=maybe("", "", "", "41.5", "150"),
    )


dossiers = st.builds(
    lambda own, others, clips: dossier(own, *filter(None, others), *clips),
    records_of(CORPUS),
    st.tuples(*(st.none() | records_of(source) for source in (ALMANAC, REGISTER))),
    st.tuples(videos(1), videos(2)),
)
