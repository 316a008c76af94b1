import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import reverse

from battle.lab.reports.meta.verdict import MetaVerdict
from battle.models import Job
from tests.battle.branching import blade_branch
from tests.battle.lab.work import BLADE, finished, report_page, small_game, started, work
from tests.helpers import create, delete, saved, update
from tests.starter_copy import restore_copy, take_copy
from workshop.pages.branch_links import link_in
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

QUICK = {"effort": 0.01}
BROKEN = "Yes. Players can make a build"
MARKUP = "<img src=x onerror=alert(1)>"

pytestmark = pytest.mark.usefixtures("quick_exploit_check")


@pytest.fixture(scope="module")
def searched_copy(django_db_setup, django_db_blocker):
    def search():
        small_game()
        create("screw", "broken", name=MARKUP, damage_out_mult=4, point_cost=1)
        create("weapon", "twig", name="Twig", base_damage=0.1, point_cost=9, price=50)
        for card in ("echo", "bolt"):
            create("spell", card)
        return finished("meta", **QUICK)

    with django_db_blocker.unblock():
        return take_copy(search)


@pytest.fixture
def starter(db, searched_copy):
    restore_copy(searched_copy)


@pytest.fixture
def meta(starter):
    return Job.objects.get()


def links_of(page):
    return {html.unescape(url) for url in re.findall(r'href="(/[^"]*)"', page.text.partition('id="lab-job"')[2])}


def test_the_report_names_what_breaks_the_game_and_what_is_not_worth_buying(pages, meta):
    page = report_page(pages, meta)
    assert BROKEN in page.text and MARKUP not in page.text
    assert [item["entry"]["id"] for item in page.context["staples"] if item["kind"] != "weapon"] == ["broken"]
    assert "twig" in [item["entry"]["id"] for item in page.context["dead"]]
    assert "1 of the 1 bought ones" in page.text
    assert BROKEN in pages.get(reverse("lab")).text


def test_every_link_opens_after_a_rename_and_a_deletion(pages, meta):
    update("screw", "broken", id="mended")
    delete("weapon", "twig")
    links = links_of(report_page(pages, meta))
    assert reverse("record_edit", args=["screw", "mended"]) in links
    assert not [url for url in links if pages.get(url, follow=True).status_code != 200]


def test_a_found_build_is_saved_as_a_test_build_and_studied_against_the_mix(pages, meta):
    breaker = report_page(pages, meta).context["breaker"]
    pages.post(reverse("lab_apply", args=[meta.pk]), {"choice": breaker["choice"]})
    build = saved("build", "lab_find_1")
    assert build["is_test"] and build.items() >= meta.result["house"]["counter"]["loadout"].items()
    form = parse_qs(urlsplit(pages.get(breaker["study"]).url).query)
    assert all(":broken" in key for key in form["build"] + form["opponents"])


def test_an_unsettled_report_says_so_and_a_combination_leads_to_the_limit_on_copies(pages, meta):
    cards = [{"id": card, "copies": 2, "without": 0.1, "with_one_copy": 0.2} for card in ("echo", "bolt")]
    combination = {**meta.result["best_counter"], "cards": cards, "limits": ["echo"]}
    Job.objects.update(result={**meta.result, "settled": False, "combinations": [combination]})
    page = report_page(pages, meta)
    assert "Not settled: " in page.text and "Not settled" in pages.get(reverse("lab")).text
    limits = [url for url in links_of(page) if url.endswith("#field-max_copies")]
    assert limits == [reverse("record_edit", args=["spell", "echo"]) + "#field-max_copies"]


@pytest.mark.parametrize(
    ("changes", "begins"),
    [
        ({}, "No."),
        ({"house": None}, "No."),
        ({"settled": False}, "It is too early"),
        ({"effective_builds": 4.9}, "Partly. Only a few"),
        ({"items": {"spell.bolt": {"share": 0.61}}}, "Partly. Some items"),
        ({"house": {"counter": {"score": 0.66}}, "settled": False}, "Yes."),
    ],
)
def test_the_verdict_is_the_worst_that_holds(changes, begins):
    sound = {"house": {"counter": {"score": 0.6}}, "effective_builds": 6, "settled": True}
    assert MetaVerdict.of({**sound, "items": {"wheel.only": {"share": 1}}, **changes}).words.startswith(begins)


def test_a_running_meta_shows_its_mix_and_the_front_page_leads_to_it(pages):
    job = started("meta", **QUICK)
    while not job.result:
        work(most=1)
        job.refresh_from_db()
    assert "The strongest builds so far" in report_page(pages, job).text
    assert "Follow the search" in pages.get(reverse("lab")).text


def test_the_forms_tick_no_map_and_run_as_they_open(pages):
    update("weapon", "basic_blade", base_damage=9)
    for study in ("meta", "exploits"):
        assert " checked" not in pages.get(reverse("lab_new", args=[study])).text
        pages.post(reverse("lab_new", args=[study]), {"paste_starts": '{"weapon_id": "basic_blaster"}'})
    meta, exploits = Job.objects.filter(status="queued").order_by("pk")
    assert meta.settings["maps"] == exploits.settings["maps"] == [arena["id"] for arena in Draft().every("map")]
    assert "basic_blaster" in meta.settings["starts"][0]


def check(pages, study="exploits"):
    return pages.post(f"{reverse('lab_release_check')}?study={study}").text


def test_publishing_looks_for_exploits_once_and_finds_one_that_only_a_cost_opens(pages):
    Job.objects.all().delete()
    update("screw", "broken", point_cost=1000)
    publish(Draft(), None, "Out of reach")
    update("screw", "broken", name="Cracked Screw")
    assert "Nothing here changes what players can build" in check(pages) and not Job.objects.exists()
    update("screw", "broken", point_cost=1)
    check(pages)
    work()
    finished("meta", **QUICK, seed=2)
    page = check(pages)
    assert 'data-verdict="new"' in page and "Cracked Screw" in page.partition("Changed items in it")[2]
    assert "open a new exploit" in report_page(pages, Job.objects.get(kind="exploits")).text
    update("screw", "broken", point_cost=2)
    assert "duels so far" in check(pages)


def test_the_search_for_exploits_waits_for_the_comparisons(pages):
    update("weapon", saved("build", BLADE)["weapon_id"], base_damage=9)
    check(pages, "matrix")
    assert "starts after" in check(pages) and not Job.objects.filter(kind="exploits").exists()
    Job.objects.update(status="done")
    assert "duels so far" in check(pages)


def test_a_branch_has_its_own_verdict_and_its_review_looks_for_exploits_against_the_draft(pages):
    blade_branch("sharp", base_damage=90)
    assert BROKEN not in pages.get(link_in("sharp", reverse("lab"))).text
    [url] = re.findall(r'hx-post="([^"]*study=exploits[^"]*)"', pages.get(reverse("branch", args=["sharp"])).text)
    pages.post(html.unescape(url))
    job = Job.objects.get(kind="exploits")
    assert (job.branch_name, job.against) == ("sharp", "draft")
