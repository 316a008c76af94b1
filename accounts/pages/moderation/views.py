"""The queue of reports, one player's page, and the log."""

from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Count, Min, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access.guards import admins_only, user_of
from accounts.models import AdminAct, Complaint, User
from accounts.models.user import STOCK_AVATARS
from accounts.players.moderation.bans import banned_players
from accounts.players.moderation.complaints import dismiss

PAGE_SIZE = 25
LATEST_COMPLAINTS = Prefetch(
    "complaints", Complaint.objects.select_related("reporter").order_by("-id")[:10], to_attr="latest_complaints"
)


@admins_only
@require_safe
def complaints(request: HttpRequest) -> HttpResponse:
    """Whoever is reported most comes first."""
    queue = Complaint.objects.values("player").annotate(count=Count("id"), first=Min("id")).order_by("-count", "first")
    page = Paginator(queue, PAGE_SIZE).get_page(request.GET.get("page"))
    people = User.objects.prefetch_related(LATEST_COMPLAINTS).in_bulk([row["player"] for row in page])
    rows = [(people[row["player"]], row["count"]) for row in page if row["player"] in people]
    return render(request, "accounts/moderation/complaints.html", {"page": page, "rows": rows})


@admins_only
@require_POST
def dismiss_complaints(request: HttpRequest, identity: UUID, up_to: int) -> HttpResponse:
    dismiss(user_of(request), get_object_or_404(User, pk=identity), up_to)
    return redirect("complaints")


@admins_only
@require_safe
def banned(request: HttpRequest) -> HttpResponse:
    page = Paginator(banned_players(), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "accounts/moderation/banned.html", {"page": page})


@admins_only
@require_safe
def admin_log(request: HttpRequest) -> HttpResponse:
    acts = AdminAct.objects.select_related("admin", "player").order_by("-id")
    page = Paginator(acts, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "accounts/moderation/log.html", {"page": page})


@admins_only
@require_safe
@never_cache
def person(request: HttpRequest, identity: UUID) -> HttpResponse:
    found = get_object_or_404(User.objects.prefetch_related(LATEST_COMPLAINTS), pk=identity)
    context = {
        "person": found,
        "has_picture": found.avatar_id not in STOCK_AVATARS,
        "builds": found.builds.exclude(shared_at=None).order_by("-pk"),
        "former_emails": found.former_emails.order_by("id")[:PAGE_SIZE],
        "acts": found.admin_acts.select_related("admin", "player").order_by("-id")[:PAGE_SIZE],
    }
    return render(request, "accounts/moderation/person.html", context)
