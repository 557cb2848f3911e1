"""The fields that a table's columns can fill, and the headers that are taken to mean them."""

import re
from typing import NamedTuple

from curation.values.names import words


class _Spec(NamedTuple):
    label: str
    headers: str
    """As `header_key` writes them. Where a table has several, the earliest here is read."""


_SPECS = {
    "speaker_id": _Spec(
        "Speaker id",
        "speakerid spkid spkrid voxcelebid voxceleb1id voxceleb2id clientid speaker spk",
    ),
    "record_id": _Spec("The source's own id", "recordid personid encurid"),
    "name": _Spec("Name", "name fullname personname speakername personlabel itemlabel displayname"),
    "first_name": _Spec("First name", "firstname givenname forename"),
    "last_name": _Spec("Last name", "lastname familyname surname"),
    "aliases": _Spec("Other names", "aliases alias othernames alsoknownas"),
    "gender": _Spec("Gender", "gender sex genderlabel sexorgender speakergender"),
    "birth_date": _Spec("Birth date", "birthdate dateofbirth dob born birthday birth"),
    "birth_year": _Spec("Birth year", "birthyear yearofbirth yob yearborn"),
    "death_date": _Spec("Death date", "deathdate dateofdeath dod died death"),
    "death_year": _Spec("Death year", "deathyear yearofdeath yod yeardied"),
    "nationality": _Spec(
        "Nationality",
        "nationality nationalities citizenship countryofcitizenship nationalitylabel"
        " citizenshiplabel countryofcitizenshiplabel",
    ),
    "age": _Spec("Age", "age speakerage ageyears ageinyears ageatrecording"),
    "description": _Spec("Description", "description videodescription persondescription"),
    "occupation": _Spec("Occupation", "occupation occupations profession occupationlabel"),
    "wikidata_id": _Spec("Wikidata id", "wikidataid qid wikidata wikidataqid wikidataurl"),
    "freebase_id": _Spec("Freebase or Google id", "freebaseid freebasemid mid kgmid"),
    "wikipedia_title": _Spec(
        "Wikipedia or DBpedia title",
        "wikipediatitle wikipedia wikipediaurl enwiki dbpediaresource dbpediauri dbpedia",
    ),
    "url": _Spec("Web page", "url link website"),
    "picture": _Spec("Picture", "picture pictureurl image imageurl photo"),
    "split": _Spec("Side of the split", "split partition"),
    "subset": _Spec("Subset", "subset set"),
    "video_id": _Spec(
        "Video id or YouTube URL",
        "videoid youtubeid ytid video videourl youtubeurl recordingid recording",
    ),
    "title": _Spec("Video title", "videotitle title"),
    "upload_date": _Spec(
        "Upload date",
        "uploaddate publishedat publishingdate publishdate publishtime publisheddate published"
        " uploadedat uploaded uploadyear",
    ),
    "recording_date": _Spec("Recording date", "recordingdate daterecorded recordedat recorded"),
    "recording_year": _Spec("Recording year", "recordingyear yearrecorded"),
}

FIELDS = {field: spec.label for field, spec in _SPECS.items()}
HEADERS = {field: spec.headers.split() for field, spec in _SPECS.items()}
KNOWN_HEADERS = frozenset(["id", *(key for keys in HEADERS.values() for key in keys)])

NAMES = frozenset({"name", "last_name", "wikipedia_title"})
VIDEO_FACTS = frozenset({"title", "description", "upload_date", "recording_date", "recording_year"})
DATES = frozenset(field for field in FIELDS if field.endswith(("_date", "_year")))

# Other notes change the meaning: `age (months)` is not an age in years.
_HARMLESS_NOTE = re.compile(r"\((?:y(?:ea)?rs?|[ymd/.-]{4,}|m/f|f/m)\)", re.I)


def header_key(name: str) -> str:
    """The same for `Birth Date`, `birth_date` and `birthDate (YYYY-MM-DD)`."""
    return "".join(words(_HARMLESS_NOTE.sub("", name[:200])))
