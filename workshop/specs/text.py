"""Names and descriptions as people read and search for them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import get_language

from accounts.folding import chinese_converter, fold
from workshop.specs.bilingual import halves, is_chinese

NAME_FIELDS = ("name", "name_zh", "name_nl")
FALLBACKS = {"en": ("en", "zh", "nl"), "zh": ("zh", "en", "nl"), "nl": ("nl", "en", "zh")}


def search_text(values: Mapping[str, Any]) -> str:
    tags = values.get("element_tags") or values.get("pattern") or ()
    dutch = filter(None, [values.get("name_nl")])
    return fold("\n".join([values["id"], values["name"], values["name_zh"], *dutch, *tags]))


@lru_cache(maxsize=4096)
def _traditional(text: str) -> str:
    # The two steps of "s2tw" take 16 MB less than it does.
    return str(chinese_converter("t2tw").convert(chinese_converter("s2t").convert(text)))


def field_in(field: str, language: str) -> str:
    """Where `name`, `description` or `note` is kept in "en", "zh" or "nl"."""
    return field if language == "en" else f"{field}_{language}"


def written_in(entry: Mapping[str, Any], field: str, language: str) -> str:
    """The text in "en", "zh" or "nl", or nothing. The English field may hold Chinese instead, or both."""
    if language != "en" and (own := entry.get(f"{field}_{language}", "")).strip():
        return str(own)
    plain: str = entry.get(field, "")
    if language == "nl" or not plain.strip():
        return ""
    if plain.isascii():
        return plain if language == "en" else ""
    if field != "name" and (both := halves(plain)):
        return both[language == "zh"]
    return plain if is_chinese(plain) == (language == "zh") else ""


def text_in(entry: Mapping[str, Any], field: str, language: str | None = None) -> str:
    """In one of the site's languages, by default the reader's. Failing that in English, or in any."""
    language = language or get_language() or "en"
    for each in FALLBACKS.get(language[:2], FALLBACKS["en"]):
        if text := written_in(entry, field, each):
            return _traditional(text) if (each, language) == ("zh", "zh-hant") else text
    return ""


def title(entry: Mapping[str, Any]) -> str:
    """A record's name in the reader's language. Unlike a description, `name` stands in as it is."""
    language = get_language() or ""
    if (chinese := entry.get("name_zh")) and language.startswith("zh"):
        return _traditional(chinese) if language == "zh-hant" else str(chinese)
    dutch = entry.get("name_nl")
    return str((language == "nl" and dutch) or entry.get("name") or chinese or dutch or entry["id"])


title_later = lazy(title, str)
