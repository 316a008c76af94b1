"""From a user's bytes to text and to JSON data."""

import json
from collections import Counter
from typing import Any

import chardet
import orjson
from django.utils.translation import gettext as _

from workshop.specs.base import Invalid, quoted

CODE_PAGES = {"gb18030": "GBK", "big5hkscs": "Big5", "cp1252": "Windows-1252"}
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *CODE_PAGES)
DEEPEST = 32
MOST_VALUES = 10_000_000


def encoding_of(data: bytes) -> str:
    guess = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    return guess["encoding"] or "utf-8"


def decode(data: bytes, encoding: str = "") -> str:
    try:
        return data.decode(encoding or encoding_of(data))
    except UnicodeDecodeError:
        raise Invalid(_("This is not a text file, or it is cut off. Save it as UTF-8.")) from None


def check_crowding(text: str, separators: str) -> None:
    """A value takes many times its length in memory, so a file of nothing but tiny ones is refused unread."""
    if len(text) > MOST_VALUES and sum(map(text.count, separators)) > MOST_VALUES:
        raise Invalid(_("A file may hold at most %(count)s values.") % {"count": f"{MOST_VALUES:,}"})


def parse_json(text: str) -> Any:
    check_crowding(text, ",[{")
    try:
        data = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg:
            raise _too_deep() from None
        raise Invalid(
            _("Not valid JSON at line %(line)d, column %(column)d: %(cause)s.")
            % {"line": error.lineno, "column": error.colno, "cause": error.msg}
        ) from None
    _check_depth(data)
    # orjson keeps the last of two equal keys without a word, which would drop a pasted entry.
    json.loads(text, object_pairs_hook=_check_keys, parse_float=len, parse_int=len)
    return data


def _check_depth(data: Any) -> None:
    level = [data] if isinstance(data, dict | list) else []
    for _depth in range(DEEPEST):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> Invalid:
    return Invalid(_("JSON may be nested at most %(depth)d deep.") % {"depth": DEEPEST})


def _check_keys(pairs: list[tuple[str, Any]]) -> None:
    if len(dict(pairs)) < len(pairs):
        [(key, _count)] = Counter(key for key, _value in pairs).most_common(1)
        raise Invalid(_("The key %(key)s appears twice in one object.") % {"key": quoted(key)})
