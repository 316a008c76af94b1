"""From a user's bytes to text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import chardet
from django.utils.translation import gettext as _

from workshop.specs.base import Invalid, quoted

CODE_PAGES = {"gb18030": "GBK", "big5hkscs": "Big5", "cp1252": "Windows-1252"}
MARKED = ("utf-8-sig", "utf-16")
"""A file in one of these starts with a mark that says so."""
ENCODINGS = ("utf-8", *MARKED, "utf-16-le", "utf-16-be", *CODE_PAGES)
# UTF-16 puts a zero beside every ASCII letter, so a zero counts as outside ASCII.
FOREIGN_WORD = re.compile(rb'(?<![^\s,;"])[^\s,;"\0\x80-\xff]*+[\0\x80-\xff][^\s,;"]*+')
MOST_VALUES = 10_000_000


class UnclearEncoding(Invalid):
    def __init__(self, readings: dict[str, str]) -> None:
        self.readings = readings
        """By encoding, the first words outside ASCII."""
        shown = ", ".join(f"{quoted(words)} ({encoding})" for encoding, words in readings.items())
        super().__init__(_("Too few words lie outside ASCII to tell the encoding. They read as: %s.") % shown)


def ranked_encodings(data: bytes, among: Sequence[str] = ENCODINGS) -> dict[str, float]:
    """Each that may fit, with its confidence, best first. Names and numbers in ASCII would drown the evidence."""
    words = b" ".join(FOREIGN_WORD.findall(data))
    guesses = chardet.detect_all(
        words,
        ignore_threshold=True,
        max_bytes=len(words) + 1,
        compat_names=False,
        include_encodings=among,
        no_match_encoding=None,
        empty_input_encoding=among[0],
    )
    return {guess["encoding"]: guess["confidence"] for guess in guesses if guess["encoding"]}


def encoding_of(data: bytes, stated: str = "", *, alone: bool = True) -> str:
    """Raises UnclearEncoding. What is stated for several files is not meant for those in Unicode among them."""
    ranked = ranked_encodings(data)
    best = next(iter(ranked), "")
    if stated:
        return best if best in MARKED or (best.startswith("utf") and not alone) else stated
    first, second, *_rest = [*ranked.values(), 0, 0]
    if best and second <= first / 2:
        return best
    readings = dict(_readings(data, [*ranked, *CODE_PAGES]))
    if len(readings) > 1:
        raise UnclearEncoding(readings)
    return next(iter(readings), "utf-8")


def _readings(data: bytes, encodings: list[str]) -> Iterator[tuple[str, str]]:
    for encoding in dict.fromkeys(encodings):
        with suppress(UnicodeError):
            yield encoding, first_words(data, encoding)


def first_words(data: bytes, encoding: str) -> str:
    """Those outside ASCII, by which a person can tell whether the encoding is right."""
    return b" ".join(FOREIGN_WORD.findall(data)).decode(encoding)[:30]


def decode(data: bytes, encoding: str = "") -> str:
    encoding = encoding or encoding_of(data)
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise Invalid(_("This is not text in %s, or it is cut off. Save it as UTF-8.") % encoding) from None
    except (LookupError, ValueError):
        raise Invalid(_("%s is not the name of an encoding, as gbk and big5 are.") % quoted(encoding)) from None


def check_crowding(text: str, separators: str) -> None:
    """A value takes many times its length in memory, so a file of nothing but tiny ones is refused unread."""
    if len(text) > MOST_VALUES and sum(map(text.count, separators)) > MOST_VALUES:
        raise Invalid(_("A file may hold at most %(count)s values.") % {"count": f"{MOST_VALUES:,}"})
