"""What a form asks for to add a trait: the examples, and a trait's card."""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access.guards import designers_only, team_only, user_of
from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS, Kind, kind_or_404
from workshop.content.trait_examples import EXAMPLES
from workshop.content.trait_words import trait_sentence
from workshop.content.traits import OWNER_KINDS
from workshop.pages.editor.form import TRAIT, TraitForm
from workshop.specs import Invalid
from workshop.store.draft import Draft
from workshop.store.opening import draft_of
from workshop.store.renames import free_id

TRAITS_OFFERED = 12


def _owner_kind(key: str) -> Kind:
    if key not in OWNER_KINDS:
        raise Http404
    return kind_or_404(key)


@designers_only
@require_safe
def trait_choices(request: HttpRequest, kind: str) -> HttpResponse:
    """The examples, those that suit the kind first, and the saved traits that `?q=` finds."""
    if kind == TRAIT.key:
        return render(request, "workshop/editor/traits/starts.html", {"starts": list(_starts(draft_of(request)))})
    draft, chosen = draft_of(request), _owner_kind(kind)
    found = draft.search("trait", request.GET.get("q", "")[:200], TRAITS_OFFERED)
    context = {"kind": chosen, "saved": [(trait, trait_sentence(draft, trait)) for trait in found]}
    if "q" in request.GET:
        return render(request, "workshop/editor/traits/choices.html#saved", context)
    examples = [
        (example, entries[0], [trait_sentence(draft, entry) for entry in entries])
        for example in EXAMPLES.values()
        for entries in [example.entries(draft)]
    ]
    groups = [
        (_("Suited to this kind"), [offer for offer in examples if offer[0].owner == kind]),
        (_("More examples"), [offer for offer in examples if offer[0].owner != kind]),
    ]
    return render(request, "workshop/editor/traits/choices.html", {**context, "groups": groups})


def _starts(draft: Draft) -> Iterator[tuple[Entry, str, str]]:
    """For a new trait's own page: each trait of the examples, its sentence, and the query that fills it in."""
    for entry in (entry for example in EXAMPLES.values() for entry in example.entries(draft)):
        values = {name: entry[name] for name, default in TRAIT.defaults.items() if entry[name] != default}
        yield entry, trait_sentence(draft, entry), urlencode(values | {"id": free_id(draft, "trait", entry["id"])})


@team_only
@require_safe
def trait_cards(request: HttpRequest, kind: str) -> HttpResponse:
    """Of the saved traits `?trait=UID`, of the new ones of `?example=KEY`, or else of one blank trait."""
    draft, query = draft_of(request), request.GET
    owner = _owner_in(draft, _owner_kind(kind), query.get("owner", ""), query.get("index", ""))
    entries: list[Entry]
    if "trait" in query:
        entries = draft.versioned(TRAIT, [uid for text in query.getlist("trait") if (uid := _as_uid(text))])
    elif example := EXAMPLES.get(query.get("example", "")):
        entries = [{**entry, "id": ""} for entry in example.entries(draft, owner)]
    else:
        entries = [{**TRAIT.defaults, "uid": ""}]
    cards = TraitForm.cards(draft, entries, user_of(request), KINDS[kind], owner)
    return render(request, "workshop/editor/traits/cards.html", {"cards": cards})


def _as_uid(text: str) -> str | None:
    with suppress(ValueError):
        return str(uuid.UUID(text))
    return None


def _owner_in(draft: Draft, kind: Kind, uid: str, index: str) -> Entry:
    """A status that is not saved yet is known by the index in its form."""
    if (key := _as_uid(uid)) and (saved := draft.get(kind.key, key, "uid")):
        return saved
    if kind.key == "status":
        with suppress(Invalid):
            return {"uid": "", "index": KINDS["status"].specs["index"].parse(index)}
    return {"uid": ""}
