"""Text as searches compare it."""

import unicodedata
from functools import cache

from opencc import OpenCC

chinese_converter = cache(OpenCC)


@cache
def _simplified(character: str) -> str:
    is_han = character >= "\u2e80" and character.isalpha()
    return str(chinese_converter("t2s").convert(character)) if is_han else character


def fold(text: str) -> str:
    """Case, width and Chinese script stop mattering. One character at a time, so a part folds like the whole."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("\0", "")
    return text if text.isascii() else "".join(map(_simplified, text))


def search_key(*names: str) -> str:
    """Of what is searched for, or of the names to search in. Spacing stops mattering too."""
    return "\n".join(" ".join(fold(name).split()) for name in names if name)


def tails_of(key: str) -> list[str]:
    """Whatever lies inside the key is the start of one of these. No search starts with a space."""
    return [key[start:] for start in range(1, len(key)) if key[start] != " "]
