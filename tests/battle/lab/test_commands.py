import json

import pytest
from django.core.management import CommandError, call_command

from battle.models import Job
from tests.battle.lab.work import BLADE, BLASTER, BRUTE, DAMAGE


def test_balance_prints_json_alone_with_progress_beside_it(starter, capsys):
    call_command("balance", "--duels", "6", "--json")
    printed = capsys.readouterr()
    document = json.loads(printed.out)
    assert len(document["scores"]) == 12
    assert sum(document["scores"].values()) == pytest.approx(6)
    assert {pair["duels"] for pair in document["pairs"]} == {6}
    assert "100%" in printed.err
    assert Job.objects.get(pk=document["report"]).digest == document["catalogue"]


def test_balance_is_the_same_on_any_number_of_threads(trio, capsys):
    outputs = []
    for threads in ("1", "3"):
        call_command("balance", "--duels", "300", "--threads", threads, *(f"--build={build}" for build in trio))
        outputs.append(capsys.readouterr().out)
    assert outputs[0] == outputs[1] and outputs[0].startswith(BRUTE)


def test_the_check_fails_and_names_who_is_outside(trio, capsys):
    with pytest.raises(CommandError, match=r"Outside 0.1 to 0.6: brute \(0\.\d+\)\.$"):
        call_command("balance", "--duels", "200", "--check", "0.1,0.6", "--json", *(f"--build={b}" for b in trio))
    assert json.loads(capsys.readouterr().out)["outside"] == [BRUTE]


@pytest.mark.parametrize("check", ["0.4", "a,b", "0.6,0.4", "40,60", "nan,1"])
def test_a_bad_check_is_refused_before_any_duel(starter, check):
    with pytest.raises(CommandError, match="--check"):
        call_command("balance", "--check", check)
    assert not Job.objects.exists()


def test_solve_prints_the_value(starter, capsys):
    call_command("solve", BLADE, BLASTER, "--vary", DAMAGE, "--between", "3,9", "--precision", "0.03", "--json")
    document = json.loads(capsys.readouterr().out)
    assert 5.3 < document["value"] < 6.1
    assert document["score"] == pytest.approx(0.5, abs=0.045)


def test_a_range_may_start_below_zero(starter):
    vary = "screw.standard_screw.spin_hp_max_add"
    with pytest.raises(CommandError, match="No value from -2 to -1"):
        call_command("solve", BLADE, BLASTER, "--vary", vary, "--between", "-2,-1", "--target", "0.9")


def test_solve_fails_plainly_when_no_value_gets_there(starter):
    with pytest.raises(
        CommandError, match=r"No value from 1 to 3 gives default_blade a score of 50.0%. The closest is 3"
    ):
        call_command("solve", BLADE, BLASTER, "--vary", DAMAGE, "--between", "1,3", "--precision", "0.05")
