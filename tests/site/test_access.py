import re
from dataclasses import replace

from django.db import connection
from django.urls import URLResolver, get_resolver, resolve, reverse

from tests.site.calls import ANYONE, rolled_back
from workshop.site.api import api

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
        return route.send(world, who, **options), written


def is_turned_away(response):
    return response.status_code >= 400 or response.get("Location", "").startswith(f"{reverse('sign_in')}?next=")


def test_the_table_holds_every_url_and_api_operation(table):
    assert set(patterns(get_resolver())) - {resolve(route.path).route for route in table} == set()
    operations = {
        (method.upper(), resolve(re.sub(r"{\w+}", "1", path)).route)
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method in methods
    }
    assert operations - {(route.method, resolve(route.path).route) for route in table} == set()


def test_each_route_admits_those_who_may_and_changes_nothing_for_the_rest(world, table):
    faults = []
    for route in table:
        for who in ANYONE:
            response, written = attempt(route, world, who)
            if who in route.who:
                right = not is_turned_away(response) and (written or not route.changes or who != route.who[0])
            else:
                # A form's refusal is a redirect with a message, so there it is enough that nothing changed.
                right = (is_turned_away(response) or route.changes) and not written and response.status_code < 500
            if not right:
                faults.append(f"{route} as {who}: {response.status_code}, wrote to {written}")
    assert not faults, "\n".join(faults)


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
