"""Names as people read and search for them."""

import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from django.utils.translation import get_language
from opencc import OpenCC

_converter = cache(OpenCC)


@cache
def _simplified(character: str) -> str:
    return str(_converter("t2s").convert(character)) if character >= "\u2e80" and character.isalpha() else character


def fold(text: str) -> str:
    """Case, width and Chinese script stop mattering. One character at a time, so a part folds like the whole."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("\0", "")
    return text if text.isascii() else "".join(map(_simplified, text))


def search_text(values: Mapping[str, Any]) -> str:
    tags = values.get("element_tags") or values.get("pattern") or ()
    return fold("\n".join([values["id"], values["name"], values["name_zh"], *tags]))


@lru_cache(maxsize=4096)
def _traditional(text: str) -> str:
    # The two steps of "s2tw" take 16 MB less than it does.
    return str(_converter("t2tw").convert(_converter("s2t").convert(text)))


def title(entry: Mapping[str, Any]) -> str:
    """A record's name in the reader's language."""
    language, chinese = get_language() or "", entry.get("name_zh")
    if chinese and language.startswith("zh"):
        return _traditional(chinese) if language == "zh-hant" else str(chinese)
    return str(entry.get("name") or chinese or entry["id"])
