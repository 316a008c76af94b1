"""The import and export page. An import's files stay in the browser, which sends them again to apply them."""

import base64
from collections import Counter

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from accounts.access.guards import designers_only, team_only, user_of
from accounts.access.scripted import from_htmx, plain_answer
from workshop.art.images import Png, decode
from workshop.content.diff import FieldChange
from workshop.content.kinds import kind_named
from workshop.exchange import report
from workshop.exchange.archives import MOST_UNPACKED
from workshop.exchange.decoding import CODE_PAGES
from workshop.exchange.exporting import EVERY_KIND, FORMATS, Export
from workshop.exchange.importing import ImportOptions, ImportReview, run_import
from workshop.exchange.merging import ImportClash, Side
from workshop.exchange.reading import Unreadable
from workshop.models import Release
from workshop.pages.posted import posted_bundle
from workshop.specs import Invalid, SpriteHash
from workshop.store.opening import draft_of

MOST_SHOWN = 200
THUMBNAIL = 64
CHOICE = "keep:"


@require_GET
@team_only
def files(request: HttpRequest) -> HttpResponse:
    """The query picks the export on offer, so that other pages can link to one."""
    chosen = FORMATS.get(request.GET.get("format", ""), FORMATS["xlsx"])
    kind_key = next((kind.key for kind in chosen.kinds if kind.key == request.GET.get("kind")), "")
    try:
        offer = Export.named(draft_of(request), chosen.key, kind_key, request.GET.get("release"))
    except Invalid:
        offer = Export.named(draft_of(request), chosen.key, kind_key)
    context = {
        "export": offer,
        "formats": FORMATS.values(),
        "kinds": EVERY_KIND,
        "releases": Release.objects.order_by("-number").values("number", "note"),
        "most_bytes": MOST_UNPACKED,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return render(
        request, "workshop/exchange/export.html" if from_htmx(request) else "workshop/exchange/page.html", context
    )


@require_GET
@team_only
def export(request: HttpRequest) -> HttpResponseBase:
    query = request.GET
    try:
        return Export.named(
            draft_of(request), query.get("format", "xlsx"), query.get("kind", ""), query.get("release")
        ).response()
    except Invalid as error:
        return plain_answer(error, 422)


@require_POST
@designers_only
def import_files(request: HttpRequest) -> HttpResponse:
    try:
        if "files" not in request.FILES:
            raise Invalid(_("Choose a file to import."))
        options = _options(request.POST)
        review = run_import(draft_of(request), user_of(request), posted_bundle(request), options)
    except Invalid as error:
        if isinstance(error, Unreadable) and error.readings:
            readings = [(name, CODE_PAGES.get(name, name), words) for name, words in error.readings.items()]
            return render(
                request, "workshop/exchange/encodings.html", {"file": error.file, "readings": readings}, status=422
            )
        return render(request, "workshop/exchange/review.html", {"error": str(error)}, status=422)
    counts = report.counts(review)
    context = {"review": review, "counts": counts, "options": options}
    if review.applied:
        return render(request, "workshop/exchange/imported.html", context)
    records = report.records(draft_of(request), review, MOST_SHOWN)
    clashes = [(clash, *report.sides(clash), *_pictures(review, clash)) for clash in review.clashes[:MOST_SHOWN]]
    context |= {
        "records": [
            (record, (record.uid, "") in review.contested, [_line(review, record, field) for field in record.fields])
            for record in records
        ],
        "clashes": clashes,
        "faults": review.faults[:MOST_SHOWN],
        "by_kind": Counter(outcome.kind for outcome in review.outcomes if outcome.action).items(),
        "unshown_records": counts["added"] + counts["changed"] - len(records),
        "unshown_faults": max(0, len(review.faults) - MOST_SHOWN),
        "unshown_clashes": len(review.clashes) - len(clashes),
        "overtaken": options.seen not in ("", review.state),
    }
    return render(request, "workshop/exchange/review.html", context, status=200 if options.dry_run else 409)


def _line(review: ImportReview, record: report.RecordReport, field: FieldChange) -> dict[str, object]:
    png = review.uploads.get(field.after) if isinstance(field.spec, SpriteHash) else None
    return {
        "field": field,
        "clashes": (record.uid, field.spec.name) in review.contested,
        "thumbnail": isinstance(png, Png) and _thumbnail(png),
    }


def _pictures(review: ImportReview, clash: ImportClash) -> list[str]:
    """Addresses for the site's and the file's side of a clash over a sprite."""
    if not isinstance(clash.spec, SpriteHash):
        return ["", ""]
    return [
        _thumbnail(png)
        if isinstance(png := review.uploads.get(digest), Png)
        else digest and reverse("sprite", args=[digest])
        for digest in (clash.saved, clash.mine)
    ]


def _thumbnail(png: Png) -> str:
    """Inline, since a sprite that is not stored yet has no address."""
    image = decode(png.data)
    image.thumbnail((THUMBNAIL, THUMBNAIL))
    return f"data:image/png;base64,{base64.b64encode(Png.of(image).data).decode()}"


def _options(form: QueryDict) -> ImportOptions:
    sides = {side.value: side for side in Side}
    picked = {name.removeprefix(CHOICE): form.get(name, "") for name in form if name.startswith(CHOICE)}
    return ImportOptions(
        kind=kind_named(key) if (key := form.get("kind")) else None,
        dry_run="apply" not in form,
        skip_invalid="skip_invalid" in form,
        prefer=sides.get(form.get("prefer", "")),
        encoding=form.get("encoding", ""),
        choices={key: sides[side] for key, side in picked.items() if side in sides},
        seen=form.get("seen", ""),
    )
