import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from battle.lab.studies.base import BadSetting
from battle.models import Job
from tests.battle.lab.work import BLADE, BLASTER, BRUTE, finished, report_page, result_of, started, three_builds
from tests.helpers import create, update
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish


@pytest.fixture(autouse=True)
def climb(least_game):
    """Two even builds at the start, a weak one below, and a strong one above."""
    three_builds()
    create("wheel", "brittle", spin_hp_max=1)
    create("build", "weakling", top_id="brittle", name="Weakling", start_rating=800)
    update("build", BRUTE, start_rating=1500)


def test_the_check_holds_only_peers_and_named_builds_to_be_even(capsys):
    check = ("balance", "--duels", "200", "--check", "0.3,0.7")
    call_command(*check, "--json")
    printed = capsys.readouterr()
    document = json.loads(printed.out)
    assert document["scores"]["weakling"] < 0.3 and document["peer_scores"].keys() == {BLADE, BLASTER}
    assert "2 of 4 have none" in printed.err
    with pytest.raises(CommandError, match="weakling"):
        call_command(*check, "--build", "weakling", "--build", BRUTE)
    update("build", "weakling", start_rating=1500)
    with pytest.raises(CommandError, match=r": brute \(1.000\), weakling \(0.000\)\.$"):
        call_command(*check)


def test_the_matrix_warns_only_of_uneven_peers_and_hands_them_to_tune(client_of, designer):
    pages = client_of(designer)
    update("build", BLASTER, start_rating=1100)
    assert "data-uneven" not in report_page(pages, finished("matrix", duels=20)).text
    update("build", "weakling", start_rating=1500)
    report = report_page(pages, finished("matrix", duels=20))
    assert "data-uneven" in report.text and [one["id"] for one in report.context["uneven"]] == [BRUTE, "weakling"]
    assert pages.get(report.context["tune"], follow=True).context["form"].data.getlist("builds") == [BRUTE, "weakling"]


@pytest.mark.parametrize(("build", "opponents"), [(BLADE, {BLASTER}), (BRUTE, {BLADE, BLASTER, "weakling"})])
def test_why_weighs_a_build_against_its_peers_or_without_any_against_all(client_of, designer, build, opponents):
    matrix = finished("matrix", duels=2)
    client_of(designer).post(reverse("lab_new", args=["weights"]), {"report": matrix.pk, "build": build})
    assert set(Job.objects.get(kind="weights").settings["opponents"]) == opponents


def test_tune_takes_the_largest_group_of_peers():
    assert started("tune").settings["builds"] == [BLADE, BLASTER]
    update("build", BLASTER, start_rating=1100)
    with pytest.raises(BadSetting, match="No two builds share a starting rating"):
        started("tune")


def test_a_starting_rating_changes_no_fight(client_of, designer):
    publish(Draft(), None, "")
    update("build", BRUTE, start_rating=2000)
    for study in ("matrix", "exploits"):
        assert "Nothing" in client_of(designer).post(f"{reverse('lab_release_check')}?study={study}").text
    assert not Job.objects.exists()


def test_the_forecasts_newcomers_meet_the_house_builds_nearest_in_rating():
    def first_days_wins(rating):
        for number in range(5):
            update("build", f"champion{number}", start_rating=rating)
        return result_of("forecast", days=1, ladder_matches=2)["days"][0]["wins"]

    create("weapon", "maul", base_damage=500, hitbox_radius=20, hitbox_angle=6.28, price=9000)
    for build in (BLADE, BLASTER):
        update("build", build, start_rating=1500)
    for number in range(5):
        create("build", f"weak{number}", top_id="brittle", start_rating=700)
        create("build", f"champion{number}", weapon_id="maul")
    assert (first_days_wins(3000), first_days_wins(950)) == (2, 0)
