"""A trait's formulas: read by Python's parser, never run by it, and compiled to postfix steps for the kernel."""

import ast
import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum, auto
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from workshop.specs.base import FULL_WIDTH, Invalid, quoted
from workshop.specs.scalars import Text, read_text

LONGEST_FORMULA = 200
DEEPEST_NESTING = 16
MOST_STEPS = 2 * LONGEST_FORMULA
LARGEST_NUMBER = 1e9


class Op(IntEnum):
    """The first four push a value, the last three change the top one, and the others make one of two."""

    NUMBER = 0
    SELF = auto()
    OTHER = auto()
    FIGHT = auto()
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    LESS = auto()
    AT_MOST = auto()
    GREATER = auto()
    AT_LEAST = auto()
    EQUAL = auto()
    UNEQUAL = auto()
    AND = auto()
    OR = auto()
    MIN = auto()
    MAX = auto()
    NEGATE = auto()
    NOT = auto()
    ABS = auto()


class FormulaStep(NamedTuple):
    op: Op
    number: float = 0
    """NUMBER's value; for SELF and OTHER a place in BODY_NAMES, and for FIGHT one in FIGHT_NAMES."""


BODY_NAMES = ("hp", "hp_max", "hp_share", "shield", "mana", "speed", "stacks", "stacks_before")
FIGHT_NAMES = ("damage", "distance", "seconds", "enemies")
NAMES = {
    **{f"self.{name}": FormulaStep(Op.SELF, place) for place, name in enumerate(BODY_NAMES)},
    **{f"other.{name}": FormulaStep(Op.OTHER, place) for place, name in enumerate(BODY_NAMES)},
    **{name: FormulaStep(Op.FIGHT, place) for place, name in enumerate(FIGHT_NAMES)},
}
STACKS = {step for name, step in NAMES.items() if "stacks" in name}
FUNCTIONS = {"min": Op.MIN, "max": Op.MAX, "abs": Op.ABS}
WORDS = ("and", "or", "not")
OPERATORS: dict[type[ast.AST], Op] = {
    ast.Add: Op.ADD,
    ast.Sub: Op.SUBTRACT,
    ast.Mult: Op.MULTIPLY,
    ast.Div: Op.DIVIDE,
    ast.Lt: Op.LESS,
    ast.LtE: Op.AT_MOST,
    ast.Gt: Op.GREATER,
    ast.GtE: Op.AT_LEAST,
    ast.Eq: Op.EQUAL,
    ast.NotEq: Op.UNEQUAL,
    ast.And: Op.AND,
    ast.Or: Op.OR,
    ast.USub: Op.NEGATE,
    ast.Not: Op.NOT,
}
SIGNS = str.maketrans("。、−×÷\t\r\n", ".,-*/   ") | str.maketrans({"≤": "<=", "≥": ">=", "≠": "!="})
TOKEN = re.compile(
    r"(?P<number>(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)(?P<tail>\w*)"
    r"|(?P<name>[A-Za-z_][\w.]*)"
    r"|[<>=!]=|[-+<>(),]|\*(?!\*)|/(?!/)"
    r"|(?P<stray>\*\*|//|\S)",
    re.ASCII,
)


class BadFormula(Invalid):
    """`start` and `end` enclose the mistake in the text as it was typed."""

    def __init__(self, cause: str, start: int, end: int) -> None:
        super().__init__(_("At character %(place)d: %(cause)s") % {"place": start + 1, "cause": cause})
        self.start, self.end = start, end


def _tidy(text: str) -> str:
    return text.translate(FULL_WIDTH).translate(SIGNS)


class _Compiler:
    def __init__(self, typed: str) -> None:
        self.typed, self.text = typed, _tidy(typed).strip(" ")

    def refusal(self, cause: str, start: int, end: int) -> BadFormula:
        places = [place for place, character in enumerate(self.typed) for _sign in _tidy(character)]
        places = places[_tidy(self.typed).index(self.text) :][: len(self.text)]
        first, last = (places[max(0, min(place, len(places) - 1))] for place in (start, max(start, end - 1)))
        return BadFormula(cause, first, last + 1)

    def compiled(self) -> tuple[FormulaStep, ...]:
        if not self.text:
            return ()
        self.check_tokens()
        try:
            tree = ast.parse(self.text, mode="eval").body
        except SyntaxError as error:
            if not error.offset or error.offset > len(self.text):
                raise self.refusal(_("The formula stops too early."), len(self.text), 0) from None
            raise self.refusal(_("A value or a sign is missing here."), error.offset - 1, 0) from None
        # `a < b < c` reads b twice, so such comparisons inside each other multiply.
        if len(steps := tuple(islice(self.steps(tree, 0), MOST_STEPS + 1))) > MOST_STEPS:
            raise self.refusal(_("Write these comparisons apart, joined by “and”."), 0, len(self.text))
        return steps

    def check_tokens(self) -> None:
        """Leaves the parser only our own words and signs, in brackets that match."""
        opened: list[int] = []
        for token in TOKEN.finditer(self.text):
            if token[0] == "(":
                opened.append(token.start())
            if cause := _fault_in(token, len(opened)):
                raise self.refusal(cause, *token.span())
            if token[0] == ")":
                opened.pop()
        if opened:
            raise self.refusal(_("This bracket is never closed."), opened[-1], 0)

    def steps(self, node: ast.expr, signs: int) -> Iterator[FormulaStep]:
        """`signs` counts the signs and `not`s that stand directly before it."""
        span = node.col_offset, node.end_col_offset or 0
        match node:
            case ast.Constant(value=int() | float() as number):
                yield FormulaStep(Op.NUMBER, float(number))
            case ast.Name() | ast.Attribute() if (name := self.text[slice(*span)]) in NAMES:
                yield NAMES[name]
            case ast.UnaryOp() if signs >= DEEPEST_NESTING:
                raise self.refusal(_too_deep(), *span)
            case ast.UnaryOp(op=ast.UAdd()):
                yield from self.steps(node.operand, signs + 1)
            case ast.UnaryOp(op=sign) if type(sign) in OPERATORS:
                yield from self.steps(node.operand, signs + 1)
                yield FormulaStep(OPERATORS[type(sign)])
            case ast.BinOp(op=operator) if type(operator) in OPERATORS:
                yield from self.joined([node.left, node.right], OPERATORS[type(operator)])
            case ast.BoolOp():
                yield from self.joined(node.values, OPERATORS[type(node.op)])
            case ast.Compare() if all(type(test) in OPERATORS for test in node.ops):
                sides = [node.left, *node.comparators]
                for place, test in enumerate(node.ops):
                    yield from self.joined(sides[place : place + 2], OPERATORS[type(test)])
                    if place:
                        yield FormulaStep(Op.AND)
            case ast.Call(func=ast.Name(id="abs"), args=[value], keywords=[]):
                yield from self.steps(value, 0)
                yield FormulaStep(Op.ABS)
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_one, _other, *_more], keywords=[]):
                yield from self.joined(node.args, FUNCTIONS[name])
            case ast.Call(func=ast.Name(id=name)) | ast.Name(id=name) if name in FUNCTIONS:
                form = "abs(a)" if name == "abs" else f"{name}(a, b)"
                raise self.refusal(_("Write it as %(form)s.") % {"form": form}, *span)
            case ast.Tuple(elts=[first, *_more]):
                comma = self.text.index(",", first.end_col_offset)
                raise self.refusal(_("A comma belongs only in min and max. Write decimals with a point."), comma, 0)
            case _:
                raise self.refusal(_("A value or a sign is missing here."), *span)

    def joined(self, values: Sequence[ast.expr], op: Op) -> Iterator[FormulaStep]:
        for place, value in enumerate(values):
            yield from self.steps(value, 0)
            if place:
                yield FormulaStep(op)


def _fault_in(token: re.Match[str], depth: int) -> str:
    text, known = token[0], [*NAMES, *FUNCTIONS, *WORDS]
    if token["name"] and text not in known:
        [nearest] = difflib.get_close_matches(text.lower(), known if "." not in text else NAMES, 1, 0)
        nearest = f"self.{text}" if text in BODY_NAMES else nearest
        return _("There is no %(name)s. Did you mean “%(nearest)s”?") % {"name": quoted(text), "nearest": nearest}
    if token["tail"] or re.fullmatch("0[0-9]+", text):
        return _("%(value)s is not a number.") % {"value": quoted(text)}
    if token["number"] and float(text) > LARGEST_NUMBER:
        return _("A number may be at most %(limit)s.") % {"limit": f"{LARGEST_NUMBER:.0f}"}
    if text == "%":
        return _("Write a share as a decimal: 0.3 for three tenths.")
    if meant := {"=": "==", "&": "and", "|": "or", "!": "not"}.get(text):
        return _("Write it as %(form)s.") % {"form": f"“{meant}”"}
    if token["stray"]:
        return _("%(value)s cannot be used in a formula.") % {"value": quoted(text)}
    if text == ")" and not depth:
        return _("This bracket was never opened.")
    return _too_deep() if depth > DEEPEST_NESTING else ""


def _too_deep() -> str:
    return _("A formula may be nested at most %(count)d deep.") % {"count": DEEPEST_NESTING}


@lru_cache(maxsize=4096)
def compile_formula(text: str) -> tuple[FormulaStep, ...]:
    """An empty formula has no steps. Raises Invalid."""
    compiler = _Compiler(read_text(text, LONGEST_FORMULA))
    read_text(compiler.text, LONGEST_FORMULA)
    return compiler.compiled()


def reads_stacks(text: str) -> bool:
    return not STACKS.isdisjoint(compile_formula(text))


@dataclass(eq=False)
class Formula(Text):
    """Stored in plain ASCII, however it was typed."""

    _: KW_ONLY
    longest: int = LONGEST_FORMULA

    widget = "formula"

    def parse(self, raw: Any) -> str:
        text = repr(raw) if type(raw) in (int, float) else super().parse(raw)
        compile_formula(text)
        return _tidy(text).strip(" ")
