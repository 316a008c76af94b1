"""Which names a reader could take for one another, and which hold something that cannot be seen."""

import unicodedata
from functools import cache, lru_cache

import regex
from confusable_homoglyphs.utils import load

from accounts.folding import fold

LONGEST_LOOK = 200
_BLANK = r"\p{Default_Ignorable_Code_Point}\p{C}\N{BRAILLE PATTERN BLANK}\N{OBJECT REPLACEMENT CHARACTER}\U0001d159"
_UNSEEN = regex.compile(rf"[{_BLANK}]|\p{{M}}{{5}}|(?<!\S)\p{{M}}")
# Emoji and some scripts are spelt with characters that only change how their neighbours are drawn.
_SPELLING = regex.compile(
    r"""(?<=\p{Emoji})[\ufe0e\ufe0f](?<!\d.(?!\u20e3))
    | (?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})
    | (?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,7}\U000e007f
    | (?<=\p{Han})\p{Variation_Selector}
    | (?<=[\p{Arabic}\p{Canonical_Combining_Class=Virama}])[\u200c\u200d](?=\p{L})""",
    regex.VERBOSE,
)
_OVERLOOKED = regex.compile(rf"[{_BLANK}\s\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
_PUNCTUATION = regex.compile(r"(?<!\d)\p{P}|\p{P}(?!\d)")


def hides_something(name: str) -> bool:
    return bool(_UNSEEN.search(_SPELLING.sub("", name)))


def look_of(name: str) -> str:
    """Names with one look differ only in what `fold` ignores, accents, spacing, punctuation or letters drawn alike."""
    seen = _OVERLOOKED.sub("", unicodedata.normalize("NFKD", name))
    drawn = "".join(map(_drawn_as, _PUNCTUATION.sub("", seen) or seen))
    return _OVERLOOKED.sub("", "".join(map(_drawn_as, fold(drawn))).casefold())[:LONGEST_LOOK]


@lru_cache(maxsize=4096)
def _drawn_as(letter: str) -> str:
    """Either case may be the one that passes for a Latin letter, and a capital i passes for an l."""
    table = _prototypes()
    shapes = [table.get(case, case) for case in (letter, letter.upper(), letter.lower())]
    return next(filter(str.isascii, shapes), shapes[-1]).replace("i", "l")


@cache
def _prototypes() -> dict[str, str]:
    """Unicode's confusables (UTS 39). The library lists each pair both ways; a prototype is the one with most pairs."""
    pairs = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in load("confusables.json").items()
    }
    return {
        letter: max(letter, *others, key=lambda text: (len(pairs[text]), len(text), text.isascii(), text))
        for letter, others in pairs.items()
        if len(letter) == 1
    }
