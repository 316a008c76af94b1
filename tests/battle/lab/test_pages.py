import math
from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import reverse

from battle.models import Job
from tests.battle.lab.work import BLADE, BLASTER, DAMAGE, exported, finished, report_page, started, work
from tests.helpers import create, update
from workshop.content.waves import in_order
from workshop.specs.enums import DamageType
from workshop.store.draft import Draft

MARKUP = "<img src=x onerror=alert(1)>"
DUEL = {"build": BLADE, "opponents": [BLASTER]}


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("matchup", {"build": BLADE, "opponent": BLASTER, "duels": 4}),
        ("matrix", {"builds": [BLADE, BLASTER], "duels": 4, "compare": True}),
        ("sweep", {**DUEL, "vary": "weapon.basic_blade.hitbox_angle", "duels": 4}),
        ("sweep", {**DUEL, "vary": "build.default_blade.core_id", "duels": 4}),
        ("solve", {**DUEL, "vary": DAMAGE, "precision": 0.1}),
        ("weights", {**DUEL, "duels": 4}),
        ("gauntlet", {"builds": [BLADE], "runs": 4, "compare": True}),
        ("best", {"opponents": [BLADE], "generations": 2, "budget": 0}),
    ],
)
def test_a_report_shows_at_every_stage_exports_and_runs_again(pages, kind, settings):
    for kind_key, record in (("build", BLADE), ("weapon", "basic_blade"), ("map", "default_arena")):
        update(kind_key, record, name=MARKUP)
    job = started(kind, **settings)
    while job.is_unfinished:
        work(most=9)
        job.refresh_from_db()
        report = pages.get(reverse("lab_report", args=[job.pk]))
        assert "&lt;img src=x" in report.text and MARKUP not in report.text
    assert len(pages.get(reverse("api:export_job", args=[job.pk]), {"format": "csv"}).text.splitlines()) > 1
    again = pages.get(report.context["again"]).url
    assert MARKUP not in pages.get(again).text + pages.get(reverse("lab")).text
    pages.post(urlsplit(again).path, parse_qs(urlsplit(again).query))
    assert Job.objects.exclude(pk=job.pk).get().settings == job.settings


def test_a_refused_form_names_the_field_and_keeps_the_typing(pages):
    typed = {"build": BLASTER, "vary": DAMAGE, "low": "1,5", "high": "lots", "target": "55"}
    response = pages.post(reverse("lab_new", args=["solve"]), typed)
    assert response.status_code == 422
    for kept in ('value="1,5"', 'value="lots"', 'value="55"', f'value="{BLASTER}" checked', "is not a number"):
        assert kept in response.text


def test_a_field_link_opens_a_build_that_uses_it(pages):
    create("status", "dizzy", index=20)
    create("spell", "twirl", status=20)
    create("core", "plain")
    create("build", "twirler", core_id="plain", deck=["twirl"])
    for path in ("spell.twirl.damage", "status.dizzy.duration"):
        response = pages.get(reverse("lab_vary"), {"vary": path}, follow=True)
        assert 'value="twirler" checked' in response.text
        assert response.context["form"].fields[1]["path"] == path


def test_a_link_to_an_unused_part_says_so(pages):
    create("weapon", "spare")
    response = pages.get(reverse("lab_vary"), {"vary": "weapon.spare.base_damage"}, follow=True)
    assert "No build uses spare yet" in response.text


def test_the_release_check_fights_only_when_a_duel_can_differ_and_only_once(pages):
    update("weapon", "basic_blade", name="Just a name")
    assert "Nothing in the draft changes a duel" in pages.post(reverse("lab_release_check")).text
    assert not Job.objects.exists()
    update("weapon", "basic_blade", base_damage=9)
    for _ in range(2):
        assert "duels so far" in pages.post(reverse("lab_release_check")).text
    assert len(Job.objects.get().settings["builds"]) == len(Draft().every("build"))


def test_polling_sends_only_the_bar_until_there_is_news(pages):
    job = started("matchup", build=BLADE, opponent=BLASTER, duels=4)
    url = reverse("lab_progress", args=[job.pk])
    edition = {"edition": pages.get(reverse("lab_report", args=[job.pk])).context["edition"]}
    assert "HX-Retarget" not in pages.get(url, edition).headers
    work()
    news = pages.get(url, edition)
    assert news.headers["HX-Retarget"] == "closest [data-status]" and "hx-trigger" not in news.text


def test_a_report_can_be_kept_and_deleted(pages):
    job = finished("matchup", build=BLADE, opponent=BLASTER, duels=4)
    pages.post(reverse("lab_manage", args=[job.pk]), {"action": "keep"})
    assert Job.objects.get().kept
    pages.post(reverse("lab_manage", args=[job.pk]), {"action": "delete"})
    assert not Job.objects.exists()


def test_the_form_reads_numbers_as_people_type_them(pages):
    typed = {"build": BLADE, "vary": "weapon.basic_blade.hitbox_angle", "low": "5", "high": "90°", "precision": "2,5"}
    pages.post(reverse("lab_new", args=["sweep"]), {**typed, "duels": "1,000,000", "seed": "25 000"})
    settings = Job.objects.get().settings
    assert [settings[name] for name in ("duels", "seed", "precision")] == [1_000_000, 25_000, 0.025]
    assert (settings["low"], settings["high"]) == (math.radians(5), math.radians(90))


def test_a_lopsided_score_shows_both_ends_of_its_interval(pages):
    job = finished("matchup", build=BLADE, opponent=BLASTER, duels=8)
    score, text = job.result["score"], report_page(pages, job).text
    assert f"{score['low'] * 100:.1f}–{score['high']:.1%}" in text and "±" not in text


def test_a_sweeps_export_says_what_each_value_means(pages):
    angles = finished("sweep", **DUEL, vary="weapon.basic_blade.hitbox_angle", low="90°", high="180°", steps=2, duels=2)
    assert [row["shown"] for row in exported(pages, angles)] == ["90°", "180°"]
    create("spell", "bolt")
    create("core", "plain")
    update("build", BLADE, core_id="plain", deck=["bolt"])
    types = finished("sweep", **DUEL, vary="spell.bolt.damage_type", duels=2)
    assert [row["shown"] for row in exported(pages, types, "json")["table"]] == DamageType.labels


def test_the_export_of_a_cancelled_job_is_marked_partial(pages, designer):
    job = started("matchup", designer, build=BLADE, opponent=BLASTER)
    work(most=3)
    pages.post(reverse("lab_manage", args=[job.pk]), {"action": "cancel"})
    assert exported(pages, job)[0]["partial"] == "True" and exported(pages, job, "json")["partial"] is True
    assert "-partial.json" in pages.get(reverse("api:export_job", args=[job.pk]))["Content-Disposition"]


def test_the_gauntlet_report_follows_the_endless_run_as_far_as_any_run_came(pages):
    update("tuning", "tuning", endless_waves=2)
    update("wheel", "default_top", spin_hp_max=1000)
    page = report_page(pages, finished("gauntlet", builds=[BLADE], runs=10))
    rows = page.context["waves"][10:]
    assert [(row["depth"], row["wave"]) for row in rows[:3]] == [
        (1, "royal_guard"),
        (2, "the_rust_throne"),
        (3, "royal_guard"),
    ]
    rates = [row["cleared"]["value"] for row in rows]
    assert rates[0] > rates[-1] == 0 and page.context["rows"][0]["cleared"]["value"] == pytest.approx(10 + sum(rates))
    assert "Endless run · 1.44×" in page.text and "No build got through" not in page.text


def test_the_publish_page_shows_a_wave_that_became_unwinnable(pages):
    def check():
        return pages.post(reverse("lab_release_check") + "?study=gauntlet")

    assert "Nothing in the draft changes the gauntlet" in check().text
    last = in_order(Draft())[-1]
    update("enemy", last["boss_id"], hp=100_000)
    check()
    work()
    page = check()
    [moved] = page.context["moved_waves"]
    assert (moved["wave"], moved["cleared"]["value"]) == (last["id"], 0) and moved["before"] > 0
    assert f"No build got through “{last['name']}”" in page.text
