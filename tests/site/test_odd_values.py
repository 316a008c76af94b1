"""Each parameter of each route in turn is given values that no form would send."""

from dataclasses import replace
from urllib.parse import quote

import pytest
from django.urls import resolve

from tests.site.calls import DESIGNERS, rolled_back
from tests.site.markup import TAG
from tests.site.routes import offer_of, pushing

TEXTS = ("", "a\0", "9" * 30, "-1", "1e999", f"²😀{TAG}", "9" * 5000)
JSON_VALUES = (*TEXTS, "\ud800", None, True, -1, 0.5, 10**30, float("nan"), [], [[None]], {}, {"a\0": "\ud800"})


def spoilt(value, odd_values):
    """Pairs of a place within the value, and the value with something odd in that place."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ()):
        for place, odd in (*(("", odd) for odd in odd_values), *spoilt(inner, odd_values)):
            changed = value.copy()
            changed[key] = odd
            yield f"{key} {place}", changed


def variants(route):
    arguments, steps = map(str, resolve(route.path).kwargs.values()), route.path.split("/")
    for index in (steps.index(argument) for argument in arguments if argument in steps):
        for odd in TEXTS:
            yield f"path {index}", replace(route, path="/".join([*steps[:index], quote(odd), *steps[index + 1 :]]))
    for part, odd_values in (("query", TEXTS), ("form", TEXTS), ("json", JSON_VALUES)):
        for place, changed in spoilt(getattr(route, part), odd_values):
            yield f"{part} {place}", replace(route, **{part: changed})
    for name, (file_name, data) in route.files.items():
        for file in ((file_name, b""), (file_name, data[:20]), (f"{TAG}\0{'é' * 300}", data), (file_name, b"\0" * 99)):
            yield f"file {name}", replace(route, files={name: file})
    if route.method != "GET":
        for body in ({"form": {}, "json": None}, {"json": []}, {"json": {}}):
            yield "body", replace(route, files={}, **body)
    for method in ("GET", "HEAD", "POST", "PUT"):
        yield "method", replace(route, method=method)


@pytest.mark.slow
@pytest.mark.django_db
def test_no_odd_value_causes_a_server_error_or_comes_back_as_markup(world, table):
    faults, first_with = [], {}
    for route in table:
        for place, variant in variants(route):
            if first_with.setdefault((route.method, resolve(route.path).route, place), route) is not route:
                continue
            with rolled_back():
                response = variant.send(world)
            is_page = response.get("Content-Type", "").startswith("text/html")
            if response.status_code >= 500 or (is_page and TAG.encode() in response.getvalue()):
                cause = response.exc_info[1] if response.exc_info else response.status_code
                faults.append(f"{route.method} {route.path}, {place}: {ascii(cause)[:150]}")
    assert not faults, "\n".join(dict.fromkeys(faults))


@pytest.mark.slow
@pytest.mark.django_db
def test_no_odd_value_inside_a_folders_offer_causes_a_server_error(world):
    faults = []
    for place, offer in spoilt(offer_of(world), JSON_VALUES):
        with rolled_back():
            response = pushing(DESIGNERS, offer).send(world)
        if response.status_code >= 500:
            faults.append(f"{place}: {ascii(response.exc_info and response.exc_info[1])[:150]}")
    assert not faults, "\n".join(dict.fromkeys(faults))
