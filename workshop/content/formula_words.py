"""A formula as a player reads it."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from workshop.specs.base import local_digits
from workshop.specs.formulas import FUNCTIONS, NAMES, FormulaStep, Op, compile_formula

EITHER, BOTH, DENIAL, COMPARISON, SUM, PRODUCT, SIGNED, WORD = range(8)
"""From the loosest binding to the tightest."""
SYMBOLS = {
    Op.ADD: ("+", SUM),
    Op.SUBTRACT: ("−", SUM),
    Op.MULTIPLY: ("×", PRODUCT),
    Op.DIVIDE: ("÷", PRODUCT),
    Op.LESS: ("<", COMPARISON),
    Op.AT_MOST: ("≤", COMPARISON),
    Op.GREATER: (">", COMPARISON),
    Op.AT_LEAST: ("≥", COMPARISON),
    Op.EQUAL: ("=", COMPARISON),
    Op.UNEQUAL: ("≠", COMPARISON),
}
NAME_OF = {step: name for name, step in NAMES.items()}
FUNCTION_OF = {op: name for name, op in FUNCTIONS.items()}


class Term(NamedTuple):
    text: str
    binding: int = WORD
    step: FormulaStep | None = None
    """Where it is a single number or name."""

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def number_words(number: float) -> str:
    return local_digits(f"{number:.7g}").replace("-", "−")


def name_words(status: str) -> dict[str, str]:
    """What each of a formula's names means. `status` is the one whose stacks are counted."""
    return {
        "self.hp": _("own HP"),
        "self.hp_max": _("own full HP"),
        "self.hp_share": _("own share of HP"),
        "self.shield": _("own shield"),
        "self.mana": _("own mana"),
        "self.speed": _("own speed"),
        "self.stacks": _("own stacks of %(status)s") % {"status": status},
        "self.stacks_before": _("own earlier stacks of %(status)s") % {"status": status},
        "other.hp": _("the foe's HP"),
        "other.hp_max": _("the foe's full HP"),
        "other.hp_share": _("the foe's share of HP"),
        "other.shield": _("the foe's shield"),
        "other.mana": _("the foe's mana"),
        "other.speed": _("the foe's speed"),
        "other.stacks": _("the foe's stacks of %(status)s") % {"status": status},
        "other.stacks_before": _("the foe's earlier stacks of %(status)s") % {"status": status},
        "damage": _("the damage"),
        "distance": _("the distance"),
        "seconds": _("seconds fought"),
        "enemies": _("the number of enemies"),
    }


def formula_words(formula: str, status: str) -> Term:
    """The formula must not be empty."""
    names, stack = name_words(status), list[Term]()
    for step in compile_formula(formula):
        match step.op:
            case Op.NUMBER:
                stack.append(Term(number_words(step.number), WORD, step))
            case Op.SELF | Op.OTHER | Op.FIGHT:
                stack.append(Term(names[NAME_OF[step]], WORD, step))
            case Op.NEGATE:
                stack.append(Term(f"−{stack.pop().within(WORD)}", SIGNED))
            case Op.NOT:
                stack.append(Term(_("not %(condition)s") % {"condition": stack.pop().within(WORD)}, DENIAL))
            case Op.ABS:
                stack.append(Term(f"|{stack.pop().text}|"))
            case _:
                stack[-2:] = [_joined(step.op, stack[-2], stack[-1], status)]
    return stack[0]


def _joined(op: Op, left: Term, right: Term, status: str) -> Term:
    if op in FUNCTION_OF:
        between = pgettext("between numbers", ", ")
        return Term(f"{FUNCTION_OF[op]}({left.text}{between}{right.text})")
    holders = {
        NAMES["self.stacks"]: _("it has %(status)s"),
        NAMES["self.stacks_before"]: _("it already had %(status)s"),
        NAMES["other.stacks"]: _("the foe has %(status)s"),
        NAMES["other.stacks_before"]: _("the foe already had %(status)s"),
    }
    if op == Op.GREATER and left.step in holders and right.step == FormulaStep(Op.NUMBER, 0):
        return Term(holders[left.step] % {"status": status}, COMPARISON)
    words = {Op.AND: (pgettext("formula", "and"), BOTH), Op.OR: (pgettext("formula", "or"), EITHER)}
    sign, binding = SYMBOLS.get(op) or words[op]
    is_share = left.step in (NAMES["self.hp_share"], NAMES["other.hp_share"])
    if binding == COMPARISON and is_share and right.step and right.step.op == Op.NUMBER:
        right = Term(f"{number_words(right.step.number * 100)}%")
    return Term(f"{left.within(binding + (binding == COMPARISON))} {sign} {right.within(binding + 1)}", binding)
