"""The data card's fixed words. A frozen format version keeps them as they are."""

OPENING = "It never changes: `voxledger verify` checks these files against `manifest.json`."

READING = """\
`columns.csv` gives each column's type and meaning. Read ids as text, since they may begin with \
`0` or `-`. An empty cell is unknown or withheld. Other text that a spreadsheet would run as a \
formula has a `'` before it."""

PAIRS = "A pair is one speaker at one age, however many videos show them at that age."

POLICIES = {
    "default": """\
Under the `default` policy, a gender or birth year is labelled where all linked claims agree, the \
corpus's own among them, or where a person decided. Sources that share an origin count once. An \
age is stated, or counted from the dates of birth and recording.""",
    "paper": """\
Under the `paper` policy (Hechmi et al., 2021, section 2.2), a gender or birth year is labelled \
where Wikidata, DBpedia and Google all gave it and agreed. The recording year is the upload year, \
where the title and the description name it. An age is that year minus the birth year. No \
decision changes a label.""",
}

TIERS = {
    "reviewed": "a person's decision",
    "corroborated": "two origins or more",
    "stated": "one source, by id",
    "matched": "one source, by name",
    "title_only": "the upload year in the title alone",
}
TEST_TIERS = "Leave `matched` and `title_only` labels out of test sets."

NO_LICENCE = "The release states no licence of its own. Its sources' terms apply."

WITHHELD = """\
These conflicts were open, and the labels that they bear on are empty. An identity conflict also \
withholds whatever its candidates claim."""

WRONG_PERSON = """\
Appearances in which an annotator found that somebody else speaks: {count:,}. `ages.csv` marks \
them as `wrong_person`. The speaker's labels do not apply to their audio, and the formats \
that list utterances leave it out."""

AUDITED = "People checked a random sample of the labels."
NOT_AUDITED = "No sample of these labels has been checked, so their error rate is not known."

SPLITS = """\
No person is on two sides. Where two ids are or may be one person, the test side wins: an imported \
split drops the other id, and `drawn` moves it to test. In `drawn`, speakers otherwise keep the \
side of earlier releases. This release dealt {newly_dealt:,} new ones by gender and age, with seed \
{seed} and a test share of {test_share}."""

LIMITS = """\
- Gender is what sources report about a person, not a judgement of their voice. It may not be \
what they would say today.
- Sources that descend from Wikipedia repeat its errors, so their agreement proves little.
- A record that is matched by name may describe a namesake.
- An age from years alone can be one too high; `age_min` and `age_max` give the bounds. A year in \
a title may be that of a repeat, not of the recording.
- Labelled speakers are no random sample. The well documented are more likely to have an age.
- These are facts about people. Do not use them to identify, profile or contact anyone."""

CITE_SOURCES = "Please also cite the corpus and the sources above."
