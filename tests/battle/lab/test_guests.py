import json
from urllib.parse import parse_qs, urlsplit

import pytest
from django.core.management import call_command
from django.urls import reverse

from battle.lab.reports.links import matchup_url, study_url
from battle.lab.studies.base import BadSetting
from battle.models import Job, PlayerBuild
from battle.previews.guests import read_build_key
from tests.battle.game.game import build_for
from tests.battle.lab.work import BLADE, BLASTER, DAMAGE, exported, finished, report_page, started, work
from tests.battle.previews.helpers import ask, counts, words
from tests.helpers import create, delete, saved, update
from workshop.content.loadouts import Loadout
from workshop.store.draft import Draft

MAUL = {"weapon_id": "quake_maul"}
MAUL_KEY = "~default_top:quake_maul:standard_shaft:standard_chassis:standard_screw"
FEW = {"duels": 40, "precision": 0}


def form_url(study):
    return reverse("lab_new", args=[study])


def redirected_query(response):
    return parse_qs(urlsplit(response.url).query)


def test_every_builds_loadout_fights_as_the_build_does(starter):
    for build in Draft().every("build"):
        as_record, as_guest = (
            finished("matchup", build=side, opponent=BLADE, **FEW).result
            for side in (build["id"], Loadout.of(build).values)
        )
        assert as_record == as_guest


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        (MAUL, MAUL_KEY),
        (' {"weapon_id": "quake_maul", "core_id": null, "deck": [null],}\r\n', MAUL_KEY),
        (MAUL_KEY + "::", MAUL_KEY),
        ({**MAUL, "deck": ["a", None, "b"]}, MAUL_KEY + "::a::b"),
        ("https://example.org/build/12/?from=chat", "~12"),
        ("/build/12", "~12"),
        ("～０12", "~12"),
        ("12", "12"),
    ],
)
def test_each_spelling_of_a_build_has_one_key(typed, key):
    assert read_build_key(typed) == read_build_key(key) == key


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("matrix", {"builds": [MAUL, BLADE], **FEW}),
        ("gauntlet", {"builds": [MAUL], "runs": 2}),
        ("weights", {"build": MAUL, "opponents": [BLADE], **FEW}),
        ("sweep", {"build": BLADE, "opponents": [MAUL], "vary": DAMAGE, "steps": 2, **FEW}),
        ("solve", {"build": MAUL, "opponents": [BLADE], "vary": DAMAGE, "precision": 0.1}),
        ("best", {"opponents": [MAUL], "generations": 1}),
        ("matchup", {"build": BLADE, "opponent": MAUL, **FEW}),
    ],
)
def test_every_study_takes_a_loadout_and_names_it(pages, api_of, designer, kind, settings):
    update("weapon", "quake_maul", name="Maul")
    answer = api_of(designer).post(f"/api/v1/lab/{kind}", settings, "application/json")
    assert answer.status_code == 202, answer.text
    [guest] = answer.json()["guests"]
    assert (guest["key"], guest["illegal"]) == (MAUL_KEY, None)
    assert guest["name"][6:].startswith("Maul + ")
    work()
    job = Job.objects.get()
    assert job.status == "done", job.error
    assert guest["name"] in words(report_page(pages, job))
    assert exported(pages, job, "json")["guests"] == [guest]
    again = pages.post(form_url(kind), {"report": job.pk})
    assert again.status_code == 302
    assert Job.objects.latest("pk").settings == job.settings
    assert Job.objects.count() == 2


@pytest.mark.parametrize(
    ("guest", "cause"),
    [
        ({"weapon_id": "nothing"}, "Choice 2: weapon_id: There is no Weapon “nothing”"),
        ({"deck": ["nothing"]}, "Choice 2: deck: There is no Spell “nothing”"),
        ({"weapon": "basic_blade"}, "Choice 2: A loadout has no field “weapon”"),
        ({"top_id": None}, "Choice 2: top_id: Choose one"),
        ({"deck": 3}, "Choice 2: deck: “3” is not a list"),
        (7, "Choice 2: “7” is not a loadout"),
        ('{"deck": ', "Choice 2: Not valid JSON at line 1"),
        ("~default_top:basic_blade", "Choice 2: shaft_id: Choose one"),
        ("https://example.org/gallery/", "is not the link of a shared build"),
        ("~999999", "Choice 2: There is no shared build #999999"),
    ],
)
def test_a_bad_guest_is_refused_by_place_and_cause(starter, guest, cause):
    with pytest.raises(BadSetting, match=f"^builds: .*{cause}"):
        started("matrix", builds=[BLADE, guest])


def test_a_shared_build_follows_renames_and_a_private_one_is_refused(pages, player, designer):
    shared, own = build_for(player, "<b>Gem</b>", shared=True), build_for(designer, "Secret")
    update("weapon", "basic_blade", id="renamed_blade")
    job = finished("matrix", builds=[f"http://testserver{shared.get_absolute_url()}"], **FEW)
    assert job.settings["builds"] == [shared.key, *(build["id"] for build in Draft().every("build"))]
    assert job.frozen_draft().entry("build", shared.key)["weapon_id"] == "renamed_blade"
    assert f"#{shared.pk} &lt;b&gt;Gem&lt;/b&gt;" in report_page(pages, job).text
    assert {row["build_name"] for row in exported(pages, job)} == {"", f"#{shared.pk} <b>Gem</b>"}
    refusal = pages.post(form_url("weights"), {"paste_build": own.key})
    assert "no shared build" in words(refusal, 422)
    assert "Secret" not in refusal.text

    PlayerBuild.objects.filter(pk=shared.pk).update(shared_at=None)
    assert "Gem" in words(ask(pages, "matchup", a=shared.key, b=BLADE, content=f"report-{job.pk}"))
    assert "no shared build" in words(pages.get(form_url("matrix"), {"report": job.pk}, follow=True))


def test_a_deleted_account_leaves_no_name_in_a_report(pages, player):
    key = build_for(player, "Gem of mine", shared=True).key
    compared = finished("matrix", builds=[key, BLADE], against="release", **FEW)
    studied = finished("matchup", build=key, opponent=BLADE, **FEW)
    assert "Gem of mine" in report_page(pages, studied).text
    player.delete()
    for job in (compared, studied):
        assert "A former player" in report_page(pages, job).text
        assert "Gem of mine" not in str(exported(pages, job, "json"))
    assert "Gem of mine" not in pages.get(reverse("lab")).text


def test_nor_does_a_build_that_was_deleted_before_its_account(pages, player):
    build = build_for(player, "Gem of mine", shared=True)
    job = finished("matchup", build=build.key, opponent=BLADE, **FEW)
    build.delete()
    assert "A deleted build" in report_page(pages, job).text
    player.delete()
    assert "Gem of mine" not in str(exported(pages, job, "json"))


def test_only_the_team_is_offered_a_study_and_only_of_a_shared_build(pages, player, designer, client, client_of):
    shared, own = build_for(player, shared=True), build_for(designer)
    assert f"{form_url('weights')}?build={shared.key}" in pages.get(shared.get_absolute_url()).text
    for viewer, build in ((client, shared), (client_of(player), shared), (pages, own)):
        assert "Study in the lab" not in words(viewer.get(build.get_absolute_url()))


def test_an_illegal_loadout_fights_and_is_said_to_be(pages):
    update("weapon", "quake_maul", point_cost=500)
    job = finished("matchup", build=MAUL, opponent=BLADE, **FEW)
    assert "is illegal, so no player could field it. It costs 5" in words(report_page(pages, job))
    [row] = exported(pages, job)
    assert row["duels"] == "40"
    assert "the budget is 100" in row["build_illegal"]


def test_a_reports_links_follow_a_loadouts_items(pages):
    create("weapon", "axe", name="Axe")
    axe = {"weapon_id": "axe"}
    job = finished("matrix", builds=[axe, BLADE], **FEW)
    [pair] = job.result["pairs"]
    update("weapon", "axe", id="hatchet", base_damage=50)
    create("weapon", "axe")

    cell = parse_qs(urlsplit(matchup_url(job, axe, BLADE, pair["seed"], 40)).query)
    options = {name: value for name, [value] in cell.items()}
    assert counts(ask(pages, "matchup", **options)) == [pair["wins"], pair["draws"], pair["losses"]]
    assert ask(pages, "matchup", part="preview_replay", **options).status_code == 200
    hatchet = read_build_key({"weapon_id": "hatchet"})
    assert redirected_query(pages.get(study_url(job, "weights", axe)))["build"] == [hatchet]
    assert redirected_query(pages.get(study_url(job, "gauntlet", axe)))["builds"] == [hatchet]
    # One that the report never fought, but has the parts for.
    assert redirected_query(pages.get(study_url(job, "solve", {})))["build"] == [read_build_key({})]

    delete("weapon", "hatchet")
    assert "“Axe” has been deleted" in words(pages.get(study_url(job, "weights", axe), follow=True))


def test_a_comparison_makes_a_guest_of_the_other_sides_parts(starter):
    create("weapon", "axe")
    update("weapon", "quake_maul", id="maul", base_damage=0.1)
    job = finished("matrix", builds=[{"weapon_id": "maul"}, {"weapon_id": "axe"}, BLADE], against="release", **FEW)
    rows = {row["build"]: row for row in job.result["standings"]}
    assert rows[read_build_key({"weapon_id": "axe"})]["new"]
    assert rows[read_build_key({"weapon_id": "maul"})]["change"]["value"] < 0
    with pytest.raises(BadSetting, match="with itself"):
        started("matrix", builds=[{}, BLADE], against="draft")


def test_a_finding_applies_to_a_guests_part_but_never_to_the_guest(pages, api_of, designer):
    def apply(vary, **settings):
        job = finished("sweep", build=MAUL, opponents=[BLASTER], vary=vary, **settings, **FEW)
        assert report_page(pages, job).status_code == 200
        return api_of(designer).post(f"/api/v1/lab/jobs/{job.pk}/apply?choice=0")

    stamp = Draft().stamp
    assert "nothing can be applied to it" in apply(f"build.{MAUL_KEY}.shaft").json()["detail"]
    assert Draft().stamp == stamp
    assert apply("weapon.quake_maul.base_damage", low=1, high=2, steps=2).status_code == 200
    assert saved("weapon", "quake_maul")["base_damage"] == 1


def test_commands_take_guests(starter, player, capsys):
    shared = build_for(player, "Gem", shared=True)
    update("weapon", "quake_maul", point_cost=500)
    call_command("balance", "--build", json.dumps(MAUL), "--build", shared.get_absolute_url(), "--duels", "4")
    printed = capsys.readouterr()
    assert f"#{shared.pk} Gem" in printed.out
    assert "is illegal" in printed.err


def test_the_form_takes_pasted_text_and_keeps_what_it_cannot_read(pages):
    refusal = pages.post(form_url("matrix"), {"builds": [BLADE, BLASTER], "paste_builds": '{"weapon_id": "nope"}'})
    assert '{"weapon_id": "nope"} Add' in words(refusal, 422)
    assert "weapon_id: There is no Weapon “nope”." in words(refusal, 422)
    pages.post(form_url("matrix"), {"builds": [BLADE], "paste_builds": '{"weapon_id": "quake_maul"}'})
    assert Job.objects.get().settings["builds"] == [BLADE, MAUL_KEY]
    update("weapon", "quake_maul", id="maul")
    form = pages.get(form_url("sweep"), {"build": MAUL_KEY}).text
    assert f'value="{MAUL_KEY.replace("quake_maul", "maul")}" checked' in form
    assert "weapon.maul.base_damage" in form
