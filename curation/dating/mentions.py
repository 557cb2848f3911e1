"""Finds the years and dates in a text, whatever they are the dates of."""

import re
from collections.abc import Iterator

from curation.dating.basis import Basis
from curation.dating.numerals import LONGEST_RUN, Mention, calendar_day, either_order, read_run
from curation.dating.words import fold, months, plain_months, vocabulary
from curation.values.partial_date import PartialDate

# Opening with a character class lets the engine skip to the next digit.
_RUN = re.compile(r"[0-9](?=[0-9./_-]{3})[0-9]*+(?:(?:\.-|[./_-])[0-9]++)*+")
_REST_OF_WORD = re.compile(r"\S*")
_ADDRESS = re.compile(
    r"https?://|www\.|(?<![\w.-])[\w.-]*+(?:@\w|(?<=\.[a-z]{2})/|(?<=\.[a-z]{3})/)"
    r"|(?<![\w.-])[\w.-]+\.(?:com|org|net|info|tv|de|fr|uk|ru|nl|html?|php|jpe?g|png|pdf)\b",
    re.IGNORECASE,
)
_GLUED_BEFORE = re.compile(r"(?<![^\W_])(?:\d\d?)?(?:[^\W\d_]{3,}|[A-Z]{2})\Z")
# A following word, a time of day, or the Polish and Russian abbreviations of "year".
_GLUED_AFTER = re.compile(r"[A-Z][a-z]{2}|https?:|T\d\d:|(?:r|г|года?)\b")

_ORDINAL = r"(?:st|nd|rd|th|er|ste|de|e|º|°|-?го|\.)?"
_NAME = r"(?P<month>[^\W\d_]{3,})"
_MONTH_BEFORE = re.compile(
    rf"(?:(?<![\w:#])(?P<from>\d\d?{_ORDINAL} ?[-–&/] ?)?(?P<day>\d\d?){_ORDINAL}[ ./_-]{{0,2}}"
    rf"(?:of |de )?|(?<![^\W_])){_NAME}[ ,./_-]{{0,3}}"
    rf"(?:(?:the )?(?P<late_day>\d\d?){_ORDINAL}(?P<to> ?[-–&] ?\d\d?{_ORDINAL})?[ ,./_-]{{1,3}}"
    r"|(?:of|del?) )?\Z",
    re.IGNORECASE,
)
_MONTH_AFTER = re.compile(rf"[ ,.-]{{1,2}}{_NAME}[ .-]{{1,2}}(?P<day>\d\d?){_ORDINAL}(?![\w:])")
_SPACED_BEFORE = re.compile(r"(?<![\w.:/-])(\d\d?)(\. ?| ?/ ?| - | )(\d\d?)(\. | ?/ ?| - | )\Z")
_SPACED_AFTER = re.compile(
    r"(?:[年년.] ?| (?=\d\d \d\d))(\d\d?)(?:[月월.] ?| )(\d\d?)(?:[日일]|\b(?![:/]|\.\d))"
)
_LETTERS = re.compile(r"[^\W\d_]+")
_REACH = 40

_NUMBERING = vocabulary(
    "part pt episode ep season day round week vol no top teil folge partie parte deel aflevering"
    " odc odcinek díl bölüm часть серия"
)
_ALSO_NAMES = vocabulary("may mars maja marco julio jan mai mei")
_BEFORE_MONTHS = vocabulary("interview show live con in from en im de recorded filmed aired taped")


def find_mentions(text: str) -> Iterator[Mention]:
    """In the order of the text, and outside addresses, codes and longer numbers."""
    word_end = address_start = 0
    for run in _RUN.finditer(text):
        start, end = run.span()
        if end - start > LONGEST_RUN or not (mentions := read_run(run[0])):
            continue
        # Each word is searched once, however many numbers it holds.
        if start >= word_end:
            address_start, word_end = _address_in_word(text, word_end, start)
        if start >= address_start or not _stands_alone(text, start, end):
            continue
        for first, last, date, basis in mentions:
            mention = Mention(start + first, start + last, date, basis)
            alone = basis == Basis.BARE_YEAR and len(mentions) == 1
            yield _with_month(text, mention) if alone else mention


def _address_in_word(text: str, floor: int, position: int) -> tuple[int, int]:
    """Where an address starts in the word at `position` (else its end), and where it ends."""
    start = max(floor, text.rfind(" ", floor, position) + 1)
    start = max(start, text.rfind("\n", start, position) + 1)
    rest = _REST_OF_WORD.match(text, position)
    end = rest.end() if rest else position
    address = None if text[start:end].isalnum() else _ADDRESS.search(text, start, end)
    return address.start() if address else end, end


def _stands_alone(text: str, start: int, end: int) -> bool:
    """`TED2009` does; `1080x1920`, `2000s` and `a7X2013q` do not."""
    if _is_cased(text[end : end + 1]) and not _GLUED_AFTER.match(text, end):
        return False
    return not _is_cased(text[start - 1 : start]) or bool(
        _GLUED_BEFORE.search(text, max(0, start - _REACH), start)
    )


def _is_cased(character: str) -> bool:
    # Scripts without case often have no spaces either.
    return character.islower() or character.isupper()


def _with_month(text: str, year: Mention) -> Mention:
    """Widens a year to the day and month that are written around it."""
    floor = max(0, year.start - _REACH)
    words = _LETTERS.findall(text, max(0, year.start - 24), year.start)[-3:]
    if (
        not months().keys().isdisjoint(map(fold, words))
        and (found := _MONTH_BEFORE.search(text, floor, year.start))
        and (named := _named_month(text, found, year))
    ):
        return named
    if text[max(0, year.start - 4) : year.start].strip(" ./-")[-1:].isdigit() and (
        (found := _SPACED_BEFORE.search(text, floor, year.start))
        and (date := either_order(year.date.year, int(found[1]), int(found[3])))
    ):
        basis = Basis.POSSIBLE if " " in (found[2], found[4]) else Basis.FULL_DATE
        return Mention(found.start(), year.end, date, basis)
    basis = Basis.FULL_DATE
    if found := _MONTH_AFTER.match(text, year.end):
        month, day = months().get(fold(found["month"]), 0), int(found["day"])
    elif found := _SPACED_AFTER.match(text, year.end):
        month, day = int(found[1]), int(found[2])
        basis = Basis.POSSIBLE if found[0].startswith(" ") else basis
    else:
        return year
    date = calendar_day(year.date.year, month, day)
    return Mention(year.start, found.end(), date, basis) if date else year


def _named_month(text: str, found: re.Match[str], year: Mention) -> Mention | None:
    name = fold(found["month"])
    if not (month := months().get(name)):
        return None
    start = found.start("month") if found["late_day"] else found.start()
    previous = "".join(text[max(0, start - _REACH) : start].split()[-1:])
    day = found["late_day"] or (fold(previous.rstrip(".")) not in _NUMBERING and found["day"])
    if day and (date := calendar_day(year.date.year, month, int(day))):
        several_days = found["to"] if found["late_day"] else found["from"]
        date = date._replace(day=0) if several_days else date
        return Mention(start, year.end, date, Basis.FULL_DATE)
    is_surname = (
        name in _ALSO_NAMES
        and not found["day"]
        and not found["month"].islower()
        and previous.isalpha()
        and not previous.islower()
        and fold(previous) not in _BEFORE_MONTHS
    )
    if is_surname or name not in plain_months():
        return None
    return Mention(found.start("month"), year.end, PartialDate(year.date.year, month), Basis.MONTH)
