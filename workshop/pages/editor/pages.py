from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access.guards import designers_only, team_only, user_of
from accounts.access.scripted import from_htmx
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import DEFAULT_MAP, TUNING_ID, Kind, kind_or_404
from workshop.content.loadouts import Loadout
from workshop.content.side_effects import side_effects
from workshop.content.summaries import spell_summary
from workshop.pages.editor.branch_changes import changed_in_branch
from workshop.pages.editor.form import LONGEST_DROPDOWN, TRAIT, RecordForm, TraitForm, record_options
from workshop.pages.editor.listing import RecordList
from workshop.pages.editor.overviews import recipe_chart, timelines
from workshop.pages.loadouts.board import DeckBoard
from workshop.pages.loadouts.editor import LoadoutEditor
from workshop.specs import Invalid, Text
from workshop.specs.references import LAST_STATUS_INDEX
from workshop.specs.scalars import ID
from workshop.store.draft import Draft
from workshop.store.opening import draft_of
from workshop.store.renames import free_id, present_id

USES_SHOWN = 50


def _entry_or_404(draft: Draft, kind: Kind, record_id: str) -> Entry:
    """An id from before a rename still finds its record."""

    def holders(slug: str) -> list[Entry]:
        return draft.versioned(kind, [slug.lower()], "id_key")

    found = ID.fullmatch(record_id) and (holders(record_id) or holders(present_id(draft, kind.key, record_id)))
    if not found:
        raise Http404
    return found[0]


@team_only
@require_safe
@never_cache
def record_list(request: HttpRequest, kind: str) -> HttpResponse:
    chosen = kind_or_404(kind)
    if chosen.is_single:
        return redirect("record_edit", kind, TUNING_ID)
    listing = RecordList(draft_of(request), chosen, request.GET)
    context: dict[str, Any] = {"kind": chosen, "listing": listing, "rows": [(row, None) for row in listing.rows]}
    if kind == "wave":
        context["span"], lanes = timelines(listing.draft, [row.entry for row in listing.rows])
        context["rows"] = list(zip(listing.rows, lanes, strict=True))
    if from_htmx(request):
        return render(request, f"workshop/editor/list.html#{'rows' if listing.page > 1 else 'table'}", context)
    if kind == "resonance":
        context["chart"] = recipe_chart(listing.draft)
    return render(request, "workshop/editor/list.html", context)


@team_only
@require_safe
def sidebar_rows(request: HttpRequest, kind: str) -> HttpResponse:
    chosen = kind_or_404(kind)
    return render(
        request,
        "workshop/editor/sidebar_rows.html",
        {"kind": chosen, "listing": RecordList(draft_of(request), chosen, request.GET)},
    )


@team_only
@require_safe
def options(request: HttpRequest, kind: str) -> HttpResponse:
    found = record_options(
        draft_of(request).search(kind_or_404(kind).key, request.GET.get("q", ""), LONGEST_DROPDOWN + 1)
    )
    return render(request, "workshop/editor/widgets/options.html", {"options": found})


@team_only
@require_safe
@never_cache
def record_edit(request: HttpRequest, kind: str, record_id: str) -> HttpResponse:
    chosen = kind_or_404(kind)
    entry = _entry_or_404(draft_of(request), chosen, record_id)
    if entry["id"].lower() != record_id.lower():
        return redirect("record_edit", kind, entry["id"])
    return _editor(request, chosen, entry)


@team_only
@require_safe
def record_uses(request: HttpRequest, kind: str, record_id: str) -> HttpResponse:
    chosen = kind_or_404(kind)
    entry = _entry_or_404(draft_of(request), chosen, record_id)
    uses = draft_of(request).uses_of(chosen, {entry["uid"]})
    context = {"kind": chosen, "entry": entry, "uses": uses[:USES_SHOWN], "more": max(0, len(uses) - USES_SHOWN)}
    return render(request, "workshop/editor/uses.html", {**context, "deleting": "deleting" in request.GET})


@designers_only
@require_safe
@never_cache
def record_new(request: HttpRequest, kind: str) -> HttpResponse:
    """`?copy=ID` starts from that record, and `?FIELD=VALUE` fills a field in."""
    chosen = kind_or_404(kind)
    if chosen.is_single:
        raise Http404
    original = _entry_or_404(draft_of(request), chosen, request.GET["copy"]) if "copy" in request.GET else None
    given = _free_keys(draft_of(request), chosen, f"{original['id'][:53]}_copy" if original else f"new_{kind}")
    given |= _copy_names(chosen, original, given["id"]) if original else _starting_parts(draft_of(request), chosen)
    for name in chosen.specs.keys() & request.GET.keys():
        with suppress(Invalid):
            given[name] = chosen.specs[name].parse(request.GET[name])
    entry = {**(original or chosen.defaults), **given, "uid": ""}
    return _editor(request, chosen, entry, original=original, given=tuple(given))


def _free_keys(draft: Draft, kind: Kind, stem: str) -> dict[str, Any]:
    """An id, and any number that a record should not share with another."""
    keys: dict[str, Any] = {"id": free_id(draft, kind.key, stem)}
    if kind.key == "status":
        free = set(range(1, LAST_STATUS_INDEX + 1)) - {status["index"] for status in draft.every("status")}
        keys["index"] = min(free, default=LAST_STATUS_INDEX)
    if kind.key == "wave":
        keys["number"] = max((wave["number"] for wave in draft.every("wave")), default=0) + 1
    return keys


def _copy_names(kind: Kind, original: Entry, copy_id: str) -> dict[str, str]:
    """Numbered like its id, so that a list tells every copy apart."""
    number = copy_id.rpartition("_copy")[2].replace("_", " ")
    endings = {"name": f" (copy{number})", "name_zh": f"（副本{number}）", "name_nl": f" (kopie{number})"}
    return {
        name: original[name][: spec.longest - len(ending)] + ending
        for name, ending in endings.items()
        if original[name] and isinstance(spec := kind.specs[name], Text)
    }


def _starting_parts(library: Library, kind: Kind) -> dict[str, str]:
    """Each default part under its present id, or else the first of its kind."""
    parts = {}
    for spec in kind.references:
        if isinstance(spec.default, str):
            default = library.find(spec.target, [present_id(library, spec.target, spec.default)])
            for part in default or library.search(spec.target, limit=1):
                parts[spec.name] = part["id"]
    return parts


def _editor(
    request: HttpRequest, kind: Kind, entry: Entry, original: Entry | None = None, given: tuple[str, ...] = ()
) -> HttpResponse:
    draft = draft_of(request)
    if kind is TRAIT:
        owners = draft.uses_of(kind, {entry["uid"]}) if entry["uid"] else []
        form: RecordForm = TraitForm(draft, entry, user_of(request), sharers=owners)
    else:
        form = RecordForm(draft, kind, entry, user_of(request))
    context = {
        "kind": kind,
        "entry": entry,
        "original": original,
        "form": form,
        # An unmarked field counts as touched, so the values given to a new record are saved with it.
        "marks": form.marks(skip=given),
        "deletable": (kind.key, entry["id"]) != ("map", DEFAULT_MAP),
        "has_preview": any(spec.gameplay for spec in kind.specs.values()),
        **summary_context(draft, kind, entry),
    }
    if kind.key == "build":
        context["loadout"] = LoadoutEditor(draft, Loadout.of(entry), reverse("draft_loadout"))
    return render(request, "workshop/editor/edit.html", context)


def summary_context(library: Library, kind: Kind, entry: Entry) -> dict[str, Any]:
    """For workshop/editor/summary.html, which follows the form as it is typed."""
    context: dict[str, Any] = {"warnings": side_effects(library, kind.key, entry)}
    context["branch_change"] = changed_in_branch(library, kind, [entry["uid"]]).get(entry["uid"])
    if kind.key == "spell":
        context["summary"] = spell_summary(library, entry)
    if kind.key == "enemy" and entry["core_id"] and any(entry["deck"]):
        context["deck"] = DeckBoard(library, entry)
    if kind.key == "wave":
        context["span"], [context["lanes"]] = timelines(library, [entry])
    return context
