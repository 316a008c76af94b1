"""Reads a text that says the same in English and in Chinese: "Slows a foe. 拖慢敌人。"."""

import re
from functools import lru_cache

HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
WORD = re.compile("[A-Za-z][A-Za-z'’]*")
PROSE_WORD = re.compile("[A-Za-z][a-z'’]+")
CLOSERS = "[”’\"'」』)）]*+"
SENTENCE = re.compile(
    rf"(?s).+?(?:[。！？]+{CLOSERS}|[.!?…]+{CLOSERS}(?=\s|{HAN.pattern})|(?<=\n)|(?=\n)|\s[/|](?=\s)|\Z)\s*"
)
WITHOUT_STOPS = re.compile(r"([ -~’]*[A-Za-z] )([\u3400-\u9fff][^A-Za-z]*)")
# Translations run to one or two characters a word. Far outside that, one language only adds a remark to the other.
CHARACTERS_A_WORD = (0.6, 4.5)


def is_chinese(text: str) -> bool:
    """Mostly, so that either language may quote the other."""
    return not text.isascii() and len(HAN.findall(text)) >= max(1, len(PROSE_WORD.findall(text)))


@lru_cache(maxsize=16384)
def halves(text: str) -> tuple[str, str] | None:
    """The English and the Chinese, which together hold every sentence. None for any other text."""
    sentences = SENTENCE.findall(text)
    if len(sentences) == 1 and (both := WITHOUT_STOPS.fullmatch(text)) and len(WORD.findall(both[1])) > 2:
        sentences = list(both.groups())
    sides, in_chinese = ["", ""], is_chinese(next(filter(_has_words, sentences), ""))
    for sentence in sentences:
        if _has_words(sentence):
            in_chinese = is_chinese(sentence)
        sides[in_chinese] += sentence
    english, chinese = (re.sub(r"\s[/|]$", "", side.strip()) for side in sides)
    fewest, most = CHARACTERS_A_WORD
    if english and chinese and fewest <= len(HAN.findall(chinese)) / len(WORD.findall(english)) <= most:
        return english, chinese
    return None


def _has_words(sentence: str) -> bool:
    """One without, such as "HP +5.", stays with the sentence before it."""
    return bool(HAN.search(sentence) or PROSE_WORD.search(sentence))
