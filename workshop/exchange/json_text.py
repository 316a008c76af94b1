"""From a user's text to JSON data."""

import json
import re
from collections import Counter
from typing import Any, NoReturn

import orjson
from django.utils.translation import gettext as _

from workshop.exchange.decoding import check_crowding
from workshop.specs.base import Invalid, quoted

DEEPEST = 32
STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'
UP_TO_A_TRAILING_COMMA = re.compile(rf'((?:{STRING}|[^",]++|(?!,\s*+[\]}}]),)*+),?', re.DOTALL)
STRING_OR_CONSTANT = re.compile(rf"{STRING}|(NaN|Infinity)", re.DOTALL)


def parse_json(text: str) -> Any:
    """As Godot reads it: a comma may come before a closing bracket, and a string may hold line breaks and tabs."""
    check_crowding(text, ",[{")
    try:
        # A space in the comma's place keeps the columns that a message names.
        data = JSON_READER.decode(UP_TO_A_TRAILING_COMMA.sub(r"\1 ", text))
    except RecursionError:
        raise _too_deep() from None
    except _Constant as word:
        place = next(found.start() for found in STRING_OR_CONSTANT.finditer(text) if found[1])
        raise _malformed(json.JSONDecodeError(str(word), text, place)) from None
    except json.JSONDecodeError as error:
        raise _malformed(error) from None
    _check_depth(data)
    try:
        orjson.dumps(data)
    except orjson.JSONEncodeError:
        raise Invalid(_("Not valid JSON: a \\u escape gives only half of a character.")) from None
    return data


def _malformed(error: json.JSONDecodeError) -> Invalid:
    message = _("Not valid JSON at line %(line)d, column %(column)d: %(cause)s.")
    return Invalid(message % {"line": error.lineno, "column": error.colno, "cause": error.msg.removesuffix(" at")})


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


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keeping the last of two equal keys would drop a pasted entry without a word."""
    if len(result := dict(pairs)) < len(pairs):
        [(key, _count)] = Counter(key for key, _value in pairs).most_common(1)
        raise Invalid(_("The key %(key)s appears twice in one object.") % {"key": quoted(key)})
    return result


def _whole(digits: str) -> float:
    """One that 64 bits may not hold could not be written again."""
    return int(digits) if len(digits) < 21 and -(2**63) <= int(digits) < 2**64 else float(digits)


class _Constant(Exception):
    """NaN or Infinity, which Python's reader would take."""


def _no_constant(word: str) -> NoReturn:
    raise _Constant(word)


JSON_READER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_whole, parse_constant=_no_constant, strict=False)
