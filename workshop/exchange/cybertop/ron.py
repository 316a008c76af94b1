"""One struct in Rusty Object Notation, as far as needed to read its numbers and change them in place."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from workshop.specs.base import Invalid, quoted

LONGEST = 100_000
NAME = re.compile("[A-Za-z_][A-Za-z0-9_]*")
NUMBER = re.compile(r"([+-]?(?:[0-9][0-9_]*\.?[0-9_]*|\.[0-9][0-9_]*)(?:[eE][+-]?[0-9]+)?)(?:f32|f64)?")
TOKEN = re.compile(r'(?P<blank>\s+|//[^\r\n]*|#!\[[^\]]*\])|/\*|"(?:[^"\\]|\\.)*"|[\w.+-]+|.')
COMMENT_EDGE = re.compile(r"/\*|\*/")
LARGEST_FLOAT = float(np.finfo(np.float32).max)


class RonToken(NamedTuple):
    text: str
    """Empty at the end of the file."""
    start: int
    end: int


@dataclass(frozen=True)
class RonStruct:
    text: str
    fields: dict[str, RonToken]
    tail: RonToken
    """The last token before the closing bracket."""
    closing: RonToken

    @classmethod
    def read(cls, text: str) -> "RonStruct":
        """Raises Invalid."""
        if len(text) > LONGEST:
            raise Invalid(_("A RON file may hold at most %(count)s characters.") % {"count": f"{LONGEST:,}"})
        tokens, fields = list(_tokens(text)), {}
        place = _after(text, tokens, 1 if NAME.fullmatch(tokens[0].text) else 0, "(")
        while (name := tokens[place]).text != ")":
            if not NAME.fullmatch(name.text):
                raise _unexpected(text, name)
            if name.text in fields:
                raise _at(text, name, _("The key %(key)s appears twice in one object.") % {"key": quoted(name.text)})
            first = _after(text, tokens, place + 1, ":")
            place = _after_value(text, tokens, first)
            start, end = tokens[first].start, tokens[place - 1].end
            fields[name.text] = RonToken(text[start:end], start, end)
            if tokens[place].text != ")":
                place = _after(text, tokens, place, ",")
        _after(text, tokens, place + 1, "")
        return cls(text, fields, tokens[place - 1], tokens[place])

    def number(self, name: str) -> float:
        """Raises Invalid."""
        token = self.fields[name]
        if (found := NUMBER.fullmatch(token.text)) and abs(value := float(found[1].replace("_", ""))) <= LARGEST_FLOAT:
            return value
        raise _at(self.text, token, f"{name}: " + _("%(value)s is not a number.") % {"value": quoted(token.text)})

    def with_numbers(self, numbers: Mapping[str, float]) -> str:
        """The text with these fields set or added. Comments and every other field stay as they are."""
        line_end = "\r\n" if "\r\n" in self.text else "\n"
        written = {name: np.format_float_positional(float(value), trim="0") for name, value in numbers.items()}
        edits = [(field.start, field.end, written[name]) for name, field in self.fields.items() if name in written]
        if added := "".join(f"    {name}: {written[name]},{line_end}" for name in written if name not in self.fields):
            if self.tail.text not in ("(", ","):
                edits.append((self.tail.end, self.tail.end, ","))
            place = self.closing.start
            edits.append((place, place, added if self.text[place - 1] == "\n" else line_end + added))
        text = self.text
        for start, end, new in reversed(edits):
            text = text[:start] + new + text[end:]
        return text


def _tokens(text: str) -> Iterator[RonToken]:
    place = 0
    while found := TOKEN.match(text, place):
        token, place = RonToken(found[0], *found.span()), found.end()
        if token.text == "/*":
            place = _after_comment(text, token)
        elif not found["blank"]:
            yield token
    yield RonToken("", place, place)


def _after_comment(text: str, opening: RonToken) -> int:
    """They nest."""
    depth = 0
    for edge in COMMENT_EDGE.finditer(text, opening.start):
        if not (depth := depth + (1 if edge[0] == "/*" else -1)):
            return edge.end()
    raise _at(text, opening, _("A comment is never closed."))


def _after(text: str, tokens: list[RonToken], place: int, expected: str) -> int:
    if tokens[place].text != expected:
        raise _unexpected(text, tokens[place])
    return place + 1


def _after_value(text: str, tokens: list[RonToken], first: int) -> int:
    """A word, something in brackets, or both, as in `Some(1)`."""
    place, depth = first + bool(NAME.fullmatch(tokens[first].text) and tokens[first + 1].text == "("), 0
    while True:
        token, place = tokens[place], place + 1
        depth += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
        if not token.text or depth < 0 or (not depth and token.text in (",", ":")):
            raise _unexpected(text, token)
        if not depth:
            return place


def _unexpected(text: str, token: RonToken) -> Invalid:
    if not token.text:
        return _at(text, token, _("The file ends before its closing bracket. Is it cut off?"))
    cause = _("%(value)s does not belong here. Write each field as in %(example)s, with a comma after it.")
    return _at(text, token, cause % {"value": quoted(token.text), "example": quoted("max_speed: 30.5")})


def _at(text: str, token: RonToken, cause: str) -> Invalid:
    return Invalid(_("Line %(line)d: %(cause)s") % {"line": text.count("\n", 0, token.start) + 1, "cause": cause})
