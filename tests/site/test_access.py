import re
from dataclasses import replace

import pytest
from django.db import connection
from django.urls import URLResolver, get_resolver, resolve, reverse

from accounts.models import PlayerSettings
from tests.site import world as planted
from tests.site.calls import ADMINS, ANYONE, OWNER, SIGNED_IN, TEAM, api, get, rolled_back
from workshop.site.api import api as site_api

pytestmark = pytest.mark.django_db
DRAFT_LOCK = "workshop_draftlock"
WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(\w+)"')


def patterns(resolver, prefix=""):
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern).removeprefix("^" if prefix else "")
        yield from patterns(each, route) if isinstance(each, URLResolver) else [route]


def attempt(route, world, who=None, **options):
    """The answer, and the tables that were written to on the way."""
    written = set()

    def note(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if (found := WRITE.match(sql)) and (sql.startswith("INSERT") or context["cursor"].rowcount):
            written.add(found[1])
        return result

    with rolled_back(), connection.execute_wrapper(note):
        return route.send(world, who, **options), written - {DRAFT_LOCK}


def is_turned_away(response):
    return response.status_code >= 400 or response.get("Location", "").startswith(f"{reverse('sign_in')}?next=")


def test_the_table_holds_every_url_and_api_operation(table):
    assert set(patterns(get_resolver())) - {resolve(route.path).route for route in table} == set()
    operations = {
        (method.upper(), resolve(re.sub(r"{\w+}", "1", path)).route)
        for path, methods in site_api.get_openapi_schema()["paths"].items()
        for method in methods
    }
    assert operations - {(route.method, resolve(route.path).route) for route in table} == set()


@pytest.fixture(scope="module")
def attempts(world, table):
    return [(route, who, *attempt(route, world, who)) for route in table for who in ANYONE]


def test_each_route_admits_those_who_may_and_changes_nothing_for_the_rest(attempts):
    faults = []
    for route, who, response, written in attempts:
        if who in route.who:
            right = not is_turned_away(response) and (written or not route.changes or who != route.who[0])
        else:
            # A form's refusal is a redirect with a message, so there it is enough that nothing changed.
            right = (is_turned_away(response) or route.changes) and not written and response.status_code < 500
        if not right:
            faults.append(f"{route} as {who}: {response.status_code}, wrote to {written}")
    assert not faults, "\n".join(faults)


def secrets_of(world):
    """Each planted text, and who may read it."""
    uploads = world.draft_sprite, world.draft_sound, world.branch_sprite, world.branch_sound
    unreleased = (planted.UNRELEASED, "upcoming_", *uploads, world.draft_replay.key, "5.654")
    return {
        **dict.fromkeys(unreleased, TEAM),
        **dict.fromkeys((planted.BANNED, planted.TAKEN_DOWN, planted.REASON), ADMINS),
        planted.REPORTED: ("stranger", *ADMINS),
        planted.PRIVATE: OWNER,
        planted.FRIENDS_ONLY: OWNER,
        **dict.fromkeys((planted.HERMITS, f"{planted.HIDDEN_MINUTES}", f"{planted.HIDDEN_MINUTES:,}"), ()),
    }


def test_no_answer_holds_what_its_reader_may_not_see(world, attempts):
    secrets, leaks, seen = secrets_of(world), [], set()
    for route, who, response, _written in attempts:
        answer = response.getvalue().decode(errors="replace") + str(response.headers)
        for secret, readers in secrets.items():
            if secret in answer and secret not in repr(route):
                seen.add(secret)
                leaks += [] if who in readers else [f"{route} shows {secret} to {who}"]
    assert not leaks, "\n".join(leaks)
    assert seen >= {secret for secret, readers in secrets.items() if readers}


def test_a_hidden_player_is_in_no_list_of_who_is_here_or_who_challenged(world):
    lists = [
        get(ANYONE, "online"),
        api(ANYONE, "GET online-players"),
        get(ANYONE, "profile_play", world.player.username),
        get(OWNER, "match", world.defence.pk),
        api(OWNER, f"GET me/matches/{world.defence.pk}"),
        get(SIGNED_IN, "matches"),
    ]

    def naming_the_hermit():
        return [route for route in lists if "hermit" in route.send(world, "player").text]

    assert naming_the_hermit() == []
    PlayerSettings.objects.filter(user=world.hermit).update(show_online_status=True)
    assert naming_the_hermit() == lists


def test_nothing_changes_by_get_or_without_a_csrf_token(world, table):
    faults = []
    for route in (route for route in table if route.changes):
        response, written = attempt(route, world, csrf=False, token=False)
        if response.status_code != 403 or written:
            faults.append(f"{route} without a token: {response.status_code}, wrote to {written}")
        as_get = replace(route, method="GET", query={**route.query, **(route.form or route.json or {})})
        response, written = attempt(as_get, world)
        if written:
            faults.append(f"{as_get}: {response.status_code}, wrote to {written}")
    assert not faults, "\n".join(faults)


def test_only_the_team_may_send_a_long_body(world):
    long = api(TEAM, "POST simulate", {"a": "default_blade", "b": "default_blade", "duels": 1, "map": "x" * 65_536})
    assert "at most 64 KiB" in long.send(world, "player").json()["detail"]
    assert long.send(world, "designer").status_code == 422
