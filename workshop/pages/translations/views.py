"""The translators' page. The whole team may read it and hand out its workbook; saving is a designer's write."""

import io
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access.guards import designers_only, team_only, user_of
from accounts.folding import fold
from workshop.content.kinds import KINDS, kind_or_404
from workshop.content.translating import LONGEST_SOURCE, Passage, missing_passages
from workshop.exchange.sheets.translations import translations_xlsx
from workshop.models import Origin
from workshop.pages.paging import page_of
from workshop.specs import Invalid
from workshop.specs.enums import Language
from workshop.specs.player_words import choice_words
from workshop.specs.scalars import read_text
from workshop.store.draft import Draft
from workshop.store.opening import draft_of
from workshop.store.starter.translations import starter_translations
from workshop.store.translations import note_sources, reviewed_passages
from workshop.store.writing import Cause, Change, Refused, write

ROWS_A_PAGE = 50
STATES_SHOWN = {"": ("missing", "stale"), "missing": ("missing",), "stale": ("stale",)}


@dataclass
class TextQuery:
    language: str
    show: str
    kind: str
    search: str

    @classmethod
    def of(cls, request: HttpRequest, draft: Draft) -> "TextQuery":
        """Without a language, the first translation that the game ships."""
        query, shipped = request.GET, [each for each in draft.tuning["languages"] if each != "en"]
        language = query.get("language", "")
        return cls(
            language if language in Language.values else next(iter(shipped), "zh"),
            show if (show := query.get("show", "")) in (*STATES_SHOWN, "all") else "",
            kind if (kind := query.get("kind", "")) in KINDS else "",
            query.get("q", "")[:200],
        )

    def among(self, found: list[Passage]) -> list[Passage]:
        states, words = STATES_SHOWN.get(self.show), fold(self.search).split()
        found = [one for one in found if self.kind in ("", one.kind.key) and (not states or one.state in states)]
        for word in words:
            found = [one for one in found if word in one.search_text]
        return found


@team_only
@require_safe
def translations(request: HttpRequest) -> HttpResponse:
    query = TextQuery.of(request, draft := draft_of(request))
    found = reviewed_passages(draft, query.language)
    page = page_of(request, query.among(found), ROWS_A_PAGE)
    context = {
        "query": query,
        "languages": [(key, choice_words(Language, key)) for key in ("zh", "nl", "en")],
        "is_shipped": query.language in draft.tuning["languages"],
        "counts": {"missing": 0, "stale": 0, **Counter(one.state for one in found)},
        "kinds": [kind for kind in KINDS.values() if kind.texts],
        "in_starter": len(starter_translations(found)),
        "page": page,
        "rows": [(one, one.kind.specs[one.field].label) for one in page],
    }
    return render(request, "workshop/translations/page.html", context)


@team_only
@require_safe
def translations_workbook(request: HttpRequest) -> FileResponse:
    query = TextQuery.of(request, draft := draft_of(request))
    data = translations_xlsx(draft, query.language, query.among(reviewed_passages(draft, query.language)))
    name = "-".join(filter(None, ("translations", query.language, draft.branch.name if draft.branch else "")))
    return FileResponse(io.BytesIO(data), as_attachment=True, filename=f"{name}.xlsx")


@designers_only
@require_POST
def take_starter_translations(request: HttpRequest) -> HttpResponse:
    query = TextQuery.of(request, draft := draft_of(request))
    with transaction.atomic():
        draft.lock()
        values: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        for one, text in starter_translations(missing_passages(draft, query.language)):
            values[one.kind.key, one.entry["uid"]] |= one.values_with(text)
        write(draft, user_of(request), [Change(kind, own, uid) for (kind, uid), own in values.items()], Origin.FORM)
    return redirect(f"{reverse('translations')}?language={query.language}")


@designers_only
@require_POST
def save_translation(request: HttpRequest, kind: str, uid: UUID, field: str, language: str) -> JsonResponse:
    """Takes the `text`, and as they were shown the text (`was`) and its `source`. Saving it as it was confirms it."""
    draft, chosen, form = draft_of(request), kind_or_404(kind), request.POST
    if field not in chosen.texts or language not in Language.values:
        raise Http404
    try:
        text, was, source = (read_text(form.get(name, ""), LONGEST_SOURCE) for name in ("text", "was", "source"))
        with transaction.atomic():
            draft.lock()
            if not (entry := draft.get(kind, str(uid), "uid")):
                return JsonResponse({"error": _("Someone has deleted this record.")}, status=Cause.CONFLICT)
            passage = Passage(chosen, entry, field, language)
            if passage.text not in (was, text):
                message = _("Someone saved “%(theirs)s” meanwhile. Save again to replace it.")
                clash = {"error": message % {"theirs": passage.text}, "text": passage.text}
                return JsonResponse(clash, status=Cause.CONFLICT)
            if text != passage.text:
                write(draft, user_of(request), [Change(kind, passage.values_with(text), str(uid))], Origin.FORM)
            passage = Passage(chosen, draft.entry(kind, str(uid), "uid"), field, language)
            note_sources([(str(uid), passage.spec.name, text, source)] if text and source else [])
    except Invalid as error:
        return JsonResponse({"error": str(error)}, status=Cause.INVALID)
    except Refused as refusal:
        return JsonResponse({"error": refusal.problems[0].message}, status=refusal.status)
    passage = replace(passage, former_source="" if source == passage.source else source)
    return JsonResponse(
        {"text": passage.text, "source": passage.source, "former": passage.former_source, "state": passage.state}
    )
