import re
from dataclasses import replace

import pytest

from tests.site.calls import TEAM, get
from tests.site.test_access import attempt, is_turned_away
from workshop.content.kinds import KINDS
from workshop.pages.branch_links import link_in, works_in_branches

pytestmark = pytest.mark.django_db
ADDRESS = re.compile(r'"(/[^"?#\\]*)')
DRAFT_TABLES = {kind.model._meta.db_table for kind in KINDS.values()}


@pytest.fixture(scope="module")
def pages(table):
    return [route for route in table if works_in_branches(route.path)]


def inside(name, route):
    return replace(route, path=link_in(name, route.path))


@pytest.mark.parametrize("who", ["visitor", "player"])
def test_outsiders_cannot_tell_whether_a_branch_exists(world, pages, who):
    for route in pages:
        answers = []
        for name in (world.branch.name, "absent"):
            response, written = attempt(inside(name, route), world, who)
            assert is_turned_away(response) and not written, route
            # Pages hold their own address and a fresh CSRF token.
            text = re.sub(r"\w{64}", "", response.text + response.get("Location", ""))
            answers.append((response.status_code, text.replace(world.branch.name, "").replace(name, "")))
        assert answers[0] == answers[1], route


@pytest.mark.parametrize("who", ["designer", "artist"])
def test_roles_hold_and_neither_writes_nor_links_leave_the_branch(world, pages, who):
    faults = []
    for route in (route for route in pages if who == "designer" or route.changes or who not in route.who):
        response, written = attempt(inside(world.branch.name, route), world, who)
        if who in route.who:
            right = not is_turned_away(response) and not written & DRAFT_TABLES
            right &= ("workshop_batch" in written) == ("workshop_branchrecord" in written)
        else:
            right = (is_turned_away(response) or route.changes) and not written and response.status_code < 500
        if not right:
            faults.append(f"{route}: {response.status_code}, wrote to {written}")
        text = response.getvalue().decode(errors="replace")
        links = {
            *ADDRESS.findall(text),
            *(response.get(name, "").split("?")[0] for name in ("Location", "HX-Redirect")),
        }
        # A lab report is shown in the content that it ran on, wherever it is asked for.
        links = {link for link in links if not link.startswith("/workshop/lab/reports/")}
        faults += [f"{route} leads to {link}" for link in links if works_in_branches(link)]
        faults += [
            f"{route} puts {link} in the branch"
            for link in links
            if link.startswith("/b/") and not works_in_branches(link_in(None, link))
        ]
    assert not faults, "\n".join(faults)


def test_a_closed_branch_takes_no_write(world, pages):
    for route in (route for route in pages if route.changes):
        response, written = attempt(inside("absent", route), world, "designer")
        assert (response.status_code, written) == (404, set()), route


def test_a_sprite_that_only_a_branch_has_is_for_the_team(world):
    sprite = get(TEAM, "sprite", world.branch_sprite)
    assert [sprite.send(world, who).status_code for who in ("visitor", "player", "artist")] == [404, 404, 200]
