"""The table of routes, with what it tries on one kind repeated for every kind."""

from battle.previews.subjects import VIEWS
from tests.site.calls import ANYONE, TEAM, ask, get, piece
from tests.site.routes import first_of, form_of, routes
from workshop.content.kinds import KINDS
from workshop.store.draft import Draft


def every_request(world):
    return list(
        {(str(route), str(route.form), str(route.json)): route for route in (*routes(world), *by_kind())}.values()
    )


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
