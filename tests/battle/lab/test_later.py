"""A report is used after the draft has moved on."""

from urllib.parse import parse_qs, urlsplit

from django.urls import reverse

from battle.models import Job
from tests.battle.lab.work import BLADE, BLASTER, BRUTE, DAMAGE, finished, report_page
from tests.helpers import create, delete, one_line, saved, update

DUEL = {"build": BLADE, "opponents": [BLASTER]}


def apply(client, job, **query):
    return client.post(reverse("api:apply_job", args=[job.pk]), query_params=query)


def why(client, job, build):
    return client.post(reverse("lab_new", args=["weights"]), {"report": job.pk, "build": build}, follow=True)


def test_why_and_then_solve_keep_the_builds_of_the_matrix_through_renames(pages, trio):
    matrix = finished("matrix", builds=trio, duels=2)
    update("build", BLADE, id="sword")
    update("build", BLASTER, id=BLADE)
    weights = why(pages, matrix, BLADE).context["job"]
    assert (weights.settings["build"], weights.settings["opponents"]) == ("sword", [BLADE, BRUTE])
    update("weapon", "basic_blade", id="edge")
    form = pages.get(reverse("lab_new", args=["solve"]), {"report": weights.pk, "vary": DAMAGE})
    expected = {"build": ["sword"], "opponents": [BLADE, BRUTE], "vary": ["weapon.edge.base_damage"]}
    assert parse_qs(urlsplit(form.url).query) == {**expected, "maps": ["default_arena"]}


def test_why_names_a_deleted_opponent_and_starts_nothing(pages, trio):
    matrix = finished("matrix", builds=trio, duels=2)
    delete("build", BRUTE)
    page = why(pages, matrix, BLADE)
    assert "“Brute” has been deleted" in page.text and f'name="opponents" value="{BLASTER}" checked' in one_line(page)
    assert Job.objects.count() == 1


def test_a_form_that_was_open_during_a_rename_still_runs(pages):
    update("build", BLADE, id="sword")
    update("weapon", "basic_blade", id="edge")
    pages.post(reverse("lab_new", args=["sweep"]), {**DUEL, "vary": DAMAGE})
    assert Job.objects.get().settings.items() >= {"build": "sword", "vary": "weapon.edge.base_damage"}.items()


def test_each_cell_opens_its_own_row_against_its_column_in_the_reports_content(pages):
    job = finished("matrix", builds=[BLADE, BLASTER], duels=2)
    for row in report_page(pages, job).context["rows"]:
        [query] = [parse_qs(urlsplit(cell["url"]).query) for cell in row["cells"] if cell]
        assert (query["a"], query["content"]) == ([row["id"]], [f"report-{job.pk}"])


def test_an_old_reports_cell_shows_its_own_score_after_an_edit(pages):
    job = finished("matrix", builds=[BLADE, BLASTER], duels=40)
    update("weapon", "basic_blade", id="edge", base_damage=50)
    [url] = [
        cell["url"]
        for row in report_page(pages, job).context["rows"]
        if row["id"] == BLADE
        for cell in row["cells"]
        if cell
    ]
    results = pages.get(f"{reverse('preview', args=['matchup'])}?{urlsplit(url).query}").context["results"]
    assert results.a_wins == job.result["pairs"][0]["wins"]


def test_a_stale_solve_says_what_changed_and_applies_only_when_told_to(pages):
    job = finished("solve", **DUEL, vary=DAMAGE, target=0.7, precision=0.05)
    url = reverse("lab_apply", args=[job.pk])
    update("weapon", "basic_blaster", projectile_damage=20)
    refusal = apply(pages, job)
    assert refusal.status_code == 409 and "Shot damage" in refusal.json()["detail"]
    page = pages.post(url, follow=True)
    assert "Apply anyway" in page.text and saved("weapon", "basic_blade")["base_damage"] == 5.5
    pages.post(url, {"force": "true"})
    assert saved("weapon", "basic_blade")["base_damage"] == job.result["value"]


def test_an_edit_that_no_duel_of_the_report_feels_leaves_it_fresh(pages, trio):
    job = finished("sweep", **DUEL, vary=DAMAGE, duels=2)
    update("weapon", "brute_blade", base_damage=20)
    update("weapon", "basic_blaster", id="gun", price=5)
    assert apply(pages, job).status_code == 200


def test_a_sweep_applies_again_after_itself_but_not_after_a_colleague(pages):
    job = finished("sweep", **DUEL, vary=DAMAGE, low=3, high=9, steps=4, duels=2)
    assert [apply(pages, job, choice=choice).status_code for choice in (0, 4)] == [200, 200]
    assert saved("weapon", "basic_blade")["base_damage"] == 9
    update("weapon", "basic_blade", base_damage=7)
    assert apply(pages, job, choice=0, force=True).status_code == 409
    assert 'name="choice"' not in report_page(pages, job).text


def test_a_swept_part_is_applied_under_its_new_id(pages):
    create("shaft", "spare")
    job = finished("sweep", **DUEL, vary=f"build.{BLADE}.shaft", duels=2)
    choice = [point["value"] for point in job.result["points"]].index("spare")
    update("shaft", "spare", id="renamed")
    assert apply(pages, job, choice=choice).status_code == 200
    assert saved("build", BLADE)["shaft_id"] == "renamed"
    assert [row["value"] for row in report_page(pages, job).context["rows"] if row["applied"]] == ["spare"]


def test_a_best_build_links_to_and_is_saved_with_its_renamed_parts(pages):
    job = finished("best", opponents=[BLADE], generations=1, budget=0)
    update("weapon", job.result["builds"][0]["loadout"]["weapon_id"], id="renamed")
    assert reverse("record_edit", args=["weapon", "renamed"]) in report_page(pages, job).text
    assert saved("build", apply(pages, job).json()["id"])["weapon_id"] == "renamed"
