import html
import io
import json
import re

import pytest
from django.core.management import call_command
from django.urls import reverse

from battle.lab.jobs import queue
from battle.lab.jobs.records import content_of
from battle.lab.studies import STUDIES
from battle.lab.studies.base import BadSetting
from battle.models import Job
from tests.battle.branching import blade_branch, change_in, drop_branch
from tests.battle.lab.work import BLADE, BLASTER, DAMAGE, exported, work
from tests.battle.previews.helpers import words
from tests.helpers import create, delete, saved, update
from workshop.pages.branch_links import link_in
from workshop.pages.releases.ticks import tick_key
from workshop.store.draft import Draft
from workshop.store.opening import open_draft

MORE, LESS = "more-damage", "less-damage"
SWEEP = {"build": BLADE, "opponents": [BLASTER], "vary": DAMAGE, "low": 3, "high": 4, "steps": 2, "duels": 2}


@pytest.fixture(autouse=True)
def branches(starter):
    blade_branch(MORE, base_damage=12)
    blade_branch(LESS, base_damage=2)


def finished_in(branch, kind, **settings):
    job = queue.start(open_draft(branch), STUDIES[kind].read(**settings), None)
    work()
    return Job.objects.get(pk=job.pk)


def opened(client, job, branch=None):
    return client.get(link_in(branch, reverse("lab_report", args=[job.pk])), follow=True)


def damages():
    return [open_draft(name).entry("weapon", "basic_blade")["base_damage"] for name in (None, MORE, LESS)]


def polled(client, page):
    poll = re.search(r'hx-get="([^"]*progress[^"]*)"', page.text)
    return client.get(html.unescape(poll[1]), follow=True) if poll else page


def checks_on(client, page):
    """What the page's two comparisons come to."""
    urls = [html.unescape(url) for url in re.findall(r'hx-post="([^"]*release-check[^"]*)"', page.text)]
    answers = [client.post(url) for url in urls]
    work()
    return [words(polled(client, answer)) for answer in answers]


def test_two_branches_are_compared_through_renames_and_lead_to_their_reviews(pages):
    change_in(LESS, "build", BLADE, id="fencer")
    change_in(MORE, "build", "ours", name="Ours")
    change_in(LESS, "build", "theirs", name="Theirs")
    job = finished_in(MORE, "matrix", against=LESS.upper(), duels=20)
    row = next(row for row in job.result["standings"] if row["build"] == BLADE)
    assert row["marked"] and row["change"]["value"] > 0
    page = opened(pages, job)
    for said in (f"Ran on branch {MORE}, compared with branch {LESS}", "One side only", f"{LESS}: Theirs"):
        assert said in words(page)
    assert all(reverse("branch", args=[name]) in page.text for name in (MORE, LESS))
    document = exported(pages, job, "json")
    assert (document["content"], document["against"]) == (MORE, LESS)
    assert "fencer" in document["against_catalogue"]["content"]["build"]


@pytest.mark.parametrize(("branch", "against"), [(None, "draft"), (MORE, MORE), (MORE, "unknown")])
def test_a_senseless_other_side_is_refused(pages, branch, against):
    with pytest.raises(BadSetting, match=r"against: .*(itself|no branch)"):
        finished_in(branch, "matrix", against=against)
    answer = pages.post(link_in(branch, reverse("lab_new", args=["matrix"])), {"against": against, "duels": "77"})
    assert re.search("itself|no branch", words(answer, 422)) and 'value="77"' in answer.text


def test_a_report_and_all_that_follows_stay_in_its_branch(pages):
    job = finished_in(MORE, "sweep", **SWEEP)
    for elsewhere in (None, LESS):
        assert opened(pages, job, elsewhere).request["PATH_INFO"].startswith(f"/b/{MORE}/")
        pages.post(link_in(elsewhere, reverse("lab_new", args=["sweep"])), {"report": job.pk})
        assert Job.objects.latest("pk").branch_name == MORE
    change_in(LESS, "weapon", "basic_blade", base_damage=1)
    assert "since" not in words(opened(pages, job))
    for elsewhere in (None, LESS):
        answer = pages.post(link_in(elsewhere, reverse("lab_apply", args=[job.pk])), {"force": "true"}, follow=True)
        assert "applies only there" in words(answer) and damages() == [5.5, 12, 1]
    for choice in (0, 1):
        pages.post(link_in(MORE, reverse("lab_apply", args=[job.pk])), {"choice": choice})
    assert damages() == [5.5, 4, 1]
    change_in(MORE, "weapon", "basic_blade", base_damage=9)
    assert "It has become 9" in words(opened(pages, job))


@pytest.mark.parametrize("fate", ["merged", "deleted"])
def test_a_report_outlives_its_branch_but_applies_nowhere(pages, fate):
    job = finished_in(MORE, "sweep", **SWEEP)
    call_command("branch", "merge", MORE, stdout=io.StringIO()) if fate == "merged" else drop_branch(MORE)
    blade_branch(MORE, base_damage=7)
    before, cause = damages(), f"Branch {MORE} has been {fate}"
    page = opened(pages, job, MORE)
    assert cause in words(page) and not page.context["may_apply"] and f"/b/{MORE}/" not in page.context["again"]
    pages.post(link_in(MORE, reverse("lab_apply", args=[job.pk])), {"force": "true"})
    assert cause in pages.post(f"/api/v1/lab/jobs/{job.pk}/apply?force=true").json()["detail"]
    again = pages.post(reverse("lab_new", args=["sweep"]), {"report": job.pk}, follow=True)
    assert "will run on the draft" in words(again) and Job.objects.count() == 1 and damages() == before


def test_a_running_job_is_watched_to_its_end_after_its_branch_is_deleted(pages):
    job = queue.start(open_draft(MORE), STUDIES["gauntlet"].read(builds=[BLADE], runs=2, against=LESS), None)
    page = opened(pages, job)
    drop_branch(MORE)
    drop_branch(LESS)
    work()
    assert f"compared with branch {LESS}" in words(polled(pages, page))


def test_the_api_runs_lists_and_applies_in_the_branch(pages):
    job = pages.post(f"/api/v1/lab/sweep?branch={MORE}", SWEEP, content_type="application/json").json()
    work()
    assert job["branch"] == MORE
    assert [len(pages.get("/api/v1/lab/jobs", {"branch": name}).json()) for name in (MORE, LESS)] == [1, 0]
    assert pages.post(f"/api/v1/lab/jobs/{job['id']}/apply?branch={LESS}&force=true").status_code == 422
    assert pages.post(f"/api/v1/lab/jobs/{job['id']}/apply").status_code == 200
    assert damages() == [5.5, 3, 2]


def test_balance_takes_both_sides():
    out, arguments = io.StringIO(), ["balance", "--duels=10", f"--branch={MORE}", f"--against={LESS}"]
    call_command(*arguments, "--json", stdout=out)
    document = json.loads(out.getvalue())
    assert (document["content"], document["against"]) == (MORE, LESS)
    call_command(*arguments, stdout=out)
    assert re.search(rf"{BLADE} .* \+\d+\.\d points", out.getvalue())


def test_the_compare_page_fights_once_for_each_pair_of_contents(pages):
    def compared(**sides):
        return checks_on(pages, pages.get(reverse("lab_compare"), sides))

    for build in Draft().every("build"):
        if build["id"] not in (BLADE, BLASTER):
            delete("build", build["id"])
    builds, gauntlet = compared(content=MORE, against=LESS)
    assert all(f"Branch {LESS} Branch {MORE} Change" in text for text in (builds, gauntlet))
    assert Job.objects.count() == 2
    change_in(LESS, "weapon", "basic_blade", base_damage=12)
    assert all("Nothing here changes" in text for text in compared(content=MORE, against=LESS))
    swapped = pages.get(reverse("lab_compare"), {"content": "release", "against": MORE}).context
    assert (swapped["own"].key, swapped["other"].key) == (MORE, "release")
    assert not compared(content=MORE, against=MORE)
    assert "no branch" in words(pages.get(reverse("lab_compare"), {"against": "unknown"}), 404)


def test_the_publish_check_is_of_the_ticked_records_without_test_builds(pages):
    def check(*records):
        ticks = ".".join(tick_key(saved(*record)["uid"]) for record in records)
        return pages.post(f"{reverse('lab_release_check')}?only={ticks}")

    create("weapon", "unfinished")
    create("build", "probe", is_test=True)
    create("build", "early_probe", is_test=True, weapon_id="unfinished")
    create("build", "expansion")
    update("weapon", "basic_blade", base_damage=9)
    assert "Nothing here changes" in check(("weapon", "unfinished")).text
    check(("weapon", "basic_blade"), ("weapon", "unfinished"))
    job = Job.objects.get()
    content = content_of(job)
    assert [side.entry("weapon", "basic_blade")["base_damage"] for side in (content.draft, content.baseline)] == [
        9,
        5.5,
    ]
    for side in (content.draft, content.baseline):
        assert not side.find("build", ["probe", "early_probe", "expansion"])
    assert "Ran on the ticked changes" in words(opened(pages, job))
    assert Draft().get("build", "expansion")


def test_in_the_lab_the_release_borrows_the_test_builds_whose_parts_it_has():
    create("weapon", "unfinished")
    create("build", "probe", is_test=True)
    create("build", "early_probe", is_test=True, weapon_id="unfinished")
    job = finished_in(MORE, "matrix", builds=[BLADE, "probe", "early_probe"], against="release", duels=2)
    assert {build["id"] for build in content_of(job).baseline.every("build")} == {BLADE, "probe"}


def test_new_ticks_cancel_only_the_same_persons_jobs_for_earlier_ticks(pages, client_of, admin):
    def check(client, *record):
        client.post(f"{reverse('lab_release_check')}?only={tick_key(saved(*record)['uid'])}")

    update("weapon", "basic_blade", base_damage=9)
    update("build", BLASTER, weapon_id="basic_blade")
    queue.start(Draft(), STUDIES["matrix"].read(compare=True), admin)
    for record in (("weapon", "basic_blade"), ("build", BLASTER), ("build", BLASTER)):
        check(client_of(admin), *record)
    check(pages, "weapon", "basic_blade")
    assert [job.status for job in Job.objects.order_by("pk")] == ["queued", "cancelled", "queued", "queued"]


def test_a_report_says_when_its_other_side_has_been_edited(pages):
    job, note = finished_in(MORE, "matrix", against=LESS, duels=2), "compared with has been edited"
    change_in(MORE, "weapon", "basic_blade", base_damage=11)
    assert note not in words(opened(pages, job))
    change_in(LESS, "weapon", "basic_blade", base_damage=1)
    assert note in words(opened(pages, job))
