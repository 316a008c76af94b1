"""The table of routes, with what it tries on one kind repeated for every kind, and its pages again in a branch."""

from dataclasses import replace

from battle.previews.subjects import VIEWS
from tests.site.calls import ANYONE, TEAM, Route, ask, get, piece
from tests.site.routes import first_of, form_of, routes
from workshop.art.drawing import arenas
from workshop.art.pictures import recipe_url
from workshop.content.kinds import KINDS
from workshop.pages.branch_links import link_in, works_in_branches
from workshop.store.draft import Draft


def every_request(world):
    table = [*(listed := routes(world)), *by_kind(), *in_branch(world.branch.name, listed), *arena_pictures()]
    return list({(str(route), str(route.form), str(route.json)): route for route in table}.values())


def in_branch(name, table):
    pages = (route for route in table if route.method == "GET" and "admin" in route.who)
    return [
        replace(page, path=link_in(name, page.path), who=("admin",)) for page in pages if works_in_branches(page.path)
    ]


def arena_pictures():
    """The largest that are drawn."""
    recipes = (painter.recipe(look, 1) for painter in (arenas.floor, arenas.rim) for look in arenas.LOOKS)
    return [Route("GET", recipe_url(recipe), ANYONE) for recipe in recipes]


def by_kind():
    for key, kind in KINDS.items():
        entry = first_of(key)
        form = form_of(entry)
        if not kind.is_single:
            yield piece(TEAM, "record_list", key, q="frozen", sort=f"-{kind.headline[0]}")
        yield piece(TEAM, "record_uses", key, entry["id"])
        yield ask(TEAM, "record_check", key, form=form)
        if key in VIEWS:
            yield ask(TEAM, "preview_choices", key, form=form)
            yield ask(TEAM, "preview_replay", key, form=form)
            yield from (ask(TEAM, "preview", key, form=form, query={"view": view}) for view in VIEWS[key])
    yield get(ANYONE, "item", "spell", Draft().search("spell", limit=1)[0]["id"])
