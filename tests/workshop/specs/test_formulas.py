import operator
import random
import warnings
from types import SimpleNamespace

import pytest

from workshop.content.kinds import KINDS
from workshop.specs import Invalid
from workshop.specs.formulas import LONGEST_FORMULA, MOST_STEPS, NAMES, BadFormula, Op, compile_formula

CONDITION = KINDS["trait"].specs["condition"]
VALUES = {name: place + 1.5 for place, name in enumerate(NAMES)}
READINGS = {step: VALUES[name] for name, step in NAMES.items()}
UNARY = {Op.NEGATE: operator.neg, Op.NOT: operator.not_, Op.ABS: abs}
BINARY = {
    **{Op.ADD: operator.add, Op.SUBTRACT: operator.sub, Op.MULTIPLY: operator.mul, Op.MIN: min, Op.MAX: max},
    **{Op.LESS: operator.lt, Op.AT_MOST: operator.le, Op.GREATER: operator.gt, Op.AT_LEAST: operator.ge},
    **{Op.EQUAL: operator.eq, Op.UNEQUAL: operator.ne, Op.DIVIDE: lambda a, b: a / b if b else 0},
    **{Op.AND: lambda a, b: bool(a and b), Op.OR: lambda a, b: bool(a or b)},
}


def value_of(text):
    steps, stack = compile_formula(text), []
    assert len(steps) <= MOST_STEPS
    for step in steps:
        if step.op in UNARY:
            stack.append(UNARY[step.op](stack.pop()))
        elif step.op in BINARY:
            stack[-2:] = [BINARY[step.op](*stack[-2:])]
        else:
            stack.append(step.number if step.op == Op.NUMBER else READINGS[step])
        assert len(stack) <= LONGEST_FORMULA // 2
    [value] = stack
    return value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - 8 / 4", 5),
        ("self.hp_max - self.hp", 1),
        ("max(1, 7, 3) + min(2, .5) + abs(-1e1)", 17.5),
        ("1 < 2 <= 2 != 3", 1),
        ("3 > 2 > 2", 0),
        ("not 0 and (0 or 5)", 1),
        ("　ｍａｘ（１，２。５）×２≥５", 1),
        ("+".join("1" * 100), 100),
        ("<=".join("1" * 67), 1),
        ("(" * 16 + "2" + ")" * 16, 2),
    ],
)
def test_a_formula_compiles_to_steps_that_give_its_value(text, value):
    assert value_of(text) == value == value_of(CONDITION.parse(text))
    assert CONDITION.parse(text).isascii()


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        (
            "1 + other.hp_shar",
            "other.hp_shar",
            "At character 5: There is no “other.hp_shar”. Did you mean “other.hp_share”?",
        ),
        ("hp < 3", "hp", "“self.hp”"),
        ("　1 ≥ ｄｉｓｔａｎｓｅ", "ｄｉｓｔａｎｓｅ", "At character 6"),
        ("Damage", "Damage", "“damage”"),
        ("__import__('os')", "__import__", "There is no"),
        ("self.hp.real", "self.hp.real", "There is no"),
        ("damage(1)", "damage(1)", "missing"),
        ("2 ** 9", "**", "cannot be used"),
        ("1 # note", "#", "cannot be used"),
        ("self.hp_share < 30%", "%", "0.3"),
        ("enemies = 1", "=", "“==”"),
        ("1 + (2", "(", "never closed"),
        ("1 + 2)", ")", "never opened"),
        ("1 +", "+", "too early"),
        ("1 + * 2", "*", "missing"),
        ("0,5", ",", "point"),
        ("min(1)", "min(1)", "min(a, b)"),
        ("1e99", "1e99", "at most"),
        ("2x", "2x", "not a number"),
        ("(" * 17 + "2" + ")" * 17, "(", "At character 17: A formula may be nested at most 16 deep."),
        ("-" * 17 + "2", "-2", "16 deep"),
        ("1<(" * 16 + "1" + ")<1" * 16, "1<(" * 16 + "1" + ")<1" * 16, "apart"),
    ],
)
def test_a_mistake_is_refused_with_its_place(text, marked, words):
    with pytest.raises(BadFormula) as refusal:
        CONDITION.parse(text)
    assert text[refusal.value.start : refusal.value.end] == marked and words in str(refusal.value)


def test_the_length_is_limited_and_a_cell_may_hold_a_number():
    with pytest.raises(Invalid, match="200 characters"):
        CONDITION.parse("1" + " " * 200)
    assert [CONDITION.parse(raw) for raw in (2, 0.5, None, "  ")] == ["2", "0.5", "", ""]


def sound_formula(chance, depth):
    if not depth:
        return chance.choice([*NAMES, "2", "0.25", "7"])
    one, other, third = (sound_formula(chance, chance.randrange(depth)) for _side in range(3))
    forms = [f"{one} {sign} {other}" for sign in ("+", "-", "*", "<", ">=", "==")]
    forms += [f"({one}) / 4", f"-({one})", f"min({one}, {other}, {third})", f"abs({one})"]
    return chance.choice([*forms, f"(not {one} or {other} and 1 > 0 or 1 < 0)"])


def test_random_formulas_mean_what_they_do_in_python():
    chance = random.Random(1)
    bodies = {
        body: SimpleNamespace(**{name.split(".")[1]: value for name, value in VALUES.items() if f"{body}." in name})
        for body in ("self", "other")
    }
    texts = [text for _try in range(1500) if len(text := sound_formula(chance, 4)) <= 200]
    assert len(texts) > 1000
    for text in texts:
        assert value_of(text) == pytest.approx(eval(text, {**VALUES, **bodies})), text


def test_any_text_compiles_or_is_refused_at_a_place_within_it():
    chance, accepted = random.Random(2), 0
    pieces = [*NAMES, "min", "abs", "max(", " and ", " or ", "not ", " if ", "lambda", "True", "1", "1.", "e", "0"]
    pieces += [*"+-*/<>=!(),. ()1", *"'\\[{:;@~#\n\x00\ud800（，≤生１", "==", "...", "1e400", "_"]
    with warnings.catch_warnings(action="error"):
        for _try in range(20_000):
            text = "".join(chance.choices(pieces, k=chance.choice([1, 2, 3, 3, 4, 5, 8, 40])))
            try:
                if stored := CONDITION.parse(text):
                    accepted += 1
                    assert value_of(text) == value_of(stored) and CONDITION.parse(stored) == stored
            except BadFormula as refusal:
                assert 0 <= refusal.start < refusal.end <= len(text), text
            except Invalid:
                assert len(text) > 190 or {"\x00", "\ud800"} & set(text), text
    assert accepted > 500
