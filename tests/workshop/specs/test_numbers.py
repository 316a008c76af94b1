import pytest

from workshop.content.kinds import KINDS
from workshop.specs import Invalid
from workshop.specs.numbers import Notation, read_number, read_whole

WHEEL = KINDS["wheel"].specs


@pytest.mark.parametrize(
    ("name", "raw", "meant"),
    [
        *(("price", raw, 25000) for raw in ("25 000", "25\u202f000", "25,000", "25’000", "２５，０００", "25,000.00")),
        *(("price", raw, 55) for raw in (50 * 1.1, "55.00000000000001", "54,99999999999999")),
        *(("spin_hp_max", raw, 1250.5) for raw in ("1,250.50", "1.250,5", "1 250,5 HP")),
        *(("control_reduction", raw, 0.07) for raw in ("7%", "7,0 %", "７％")),
        ("control_reduction", WHEEL["control_reduction"].high * (1 + 2e-16), WHEEL["control_reduction"].high),
        ("radius", "1.125", 1.125),
    ],
)
def test_a_field_reads_a_number_however_it_is_written(name, raw, meant):
    assert WHEEL[name].parse(raw) == meant


@pytest.mark.parametrize(
    ("name", "raw", "cause"),
    [
        ("spin_hp_max", "1,250", "write 1250 or 1.25"),
        ("price", "25.000", "write 25000 or 25"),
        ("price", "55.0001", "not a whole number"),
        *(("spin_hp_max", raw, "not a number") for raw in ("1 2", "12,34,5", "1,250,5", "50%", "HP", "0x10")),
    ],
)
def test_a_doubtful_number_is_refused(name, raw, cause):
    with pytest.raises(Invalid, match=cause):
        WHEEL[name].parse(raw)


def test_settings_are_read_like_fields():
    assert {read_whole(raw, 1, 10**9) for raw in ("5,000,000", "5.000.000", "5 000 000", "5e6")} == {5_000_000}
    assert read_number("0,5%", percent=True) == 0.005


def test_a_table_settles_a_mark_only_by_its_other_numbers():
    assert WHEEL["spin_hp_max"].parse("3,125", Notation.of(["0,5"])) == 3.125
    assert WHEEL["spin_hp_max"].parse("3.125", Notation.of(["1.250,5"])) == 3125
    assert WHEEL["spin_hp_max"].parse("1,250", Notation.of(["1,250.00", "25 000"])) == 1250
    with pytest.raises(Invalid, match=r"write 3125 or 3\.1250"):
        WHEEL["spin_hp_max"].parse("3.125", Notation.of(["1.250,5", "0.5"]))
    with pytest.raises(Invalid, match="ambiguous"):
        WHEEL["price"].parse("61,875", Notation.of([]))
