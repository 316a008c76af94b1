from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Query, Router, Schema, Status
from pydantic import Field, StringConstraints

from accounts.access.guards import admins_only, signed_in, user_of
from accounts.api.operations import REFUSED, Limited, OffsetQuery
from accounts.models import AdminAct, Aspect, Complaint, User
from accounts.models.user import LONGEST_REASON
from accounts.pages.moderation.measures import MEASURES
from accounts.pages.reporting import COMPLAINTS
from accounts.players.lookup import player_or_404
from accounts.players.moderation.bans import ban, banned_players, unban
from accounts.players.moderation.complaints import complain, dismiss
from accounts.players.moderation.takedowns import pardon
from accounts.players.moderation.theft import lock
from accounts.players.phrases import worded
from accounts.players.schemas import Closed, Detail, Named

router = Router(tags=["moderation"], auth=admins_only.api)
ShortText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_REASON, pattern=r"^[^\x00]*$")]
DONE: dict[Any, Any] = {204: None, **REFUSED}
REPORTED = {429: Detail, **DONE}
LAST_ID = 2**63 - 1


class Reasoned(Closed):
    reason: ShortText = Field(min_length=1)


class TakedownOrder(Reasoned):
    what: Literal["name", "username", "avatar"] = Field(description="`username` takes down both names.")


class Noted(Closed):
    note: ShortText = ""


class NewComplaint(Noted):
    aspect: Literal["name", "avatar", "conduct"]


class DismissalQuery(Schema):
    up_to: int = Field(default=LAST_ID, ge=0, le=LAST_ID, description="The id of the last report that you read.")


class LogQuery(Limited):
    before: int = Field(default=LAST_ID, ge=0, le=LAST_ID, description="A line's id, for those older than it.")


class BannedPlayer(Named):
    banned_at: datetime
    ban_reason: str


class OpenComplaint(Schema):
    id: int
    created_at: datetime
    reporter: Named
    player: Named
    aspect: Aspect
    build_number: int = Field(description="The build's id, or 0.")
    seen: str = Field(description="The words as they were when reported.")
    note: str


class LoggedAct(Schema):
    id: int
    created_at: datetime
    admin: Named | None
    player: Named | None
    text: str
    reason: str
    removed: str = Field(description="The words that were taken down.")

    @staticmethod
    def resolve_text(act: AdminAct) -> str:
        return worded(act.text)


@router.post("players/{identity_or_name}/ban", response={200: BannedPlayer, **REFUSED})
def ban_player(request: HttpRequest, identity_or_name: str, order: Reasoned) -> User:
    """Ends their sessions and tokens and hides them. They read the reason when they sign in. Yourself is 409."""
    player = player_or_404(identity_or_name, even_banned=True)
    ban(user_of(request), player, order.reason)
    return player


@router.delete("players/{identity_or_name}/ban", response=DONE)
def unban_player(request: HttpRequest, identity_or_name: str) -> Status[None]:
    """Brings back all that the ban hid. Their old sessions and tokens stay dead."""
    unban(user_of(request), player_or_404(identity_or_name, even_banned=True))
    return Status(204, None)


@router.get("bans", response={200: list[BannedPlayer], **REFUSED})
def bans(request: HttpRequest, query: Query[OffsetQuery]) -> Any:
    """Who is banned, the latest first."""
    return banned_players()[query.offset : query.offset + query.limit]


@router.post("players/{identity_or_name}/lock", response=DONE)
def lock_account(request: HttpRequest, identity_or_name: str, order: Reasoned) -> Status[None]:
    """For a stolen account. Nothing signs in to it until its owner follows a reset link from an admin."""
    lock(user_of(request), player_or_404(identity_or_name, even_banned=True), order.reason)
    return Status(204, None)


@router.post("players/{identity_or_name}/takedowns", response={200: Named, **REFUSED})
def take_down(request: HttpRequest, identity_or_name: str, order: TakedownOrder) -> User:
    """Takes down a name or picture, and tells the player why. Their user name may change."""
    player = player_or_404(identity_or_name, even_banned=True)
    MEASURES[order.what].take(user_of(request), player, order.reason)
    return player


@router.delete("players/{identity_or_name}/takedowns", response=DONE)
def allow_again(request: HttpRequest, identity_or_name: str) -> Status[None]:
    """Lets the player put back what was taken down, or show something else, at once."""
    pardon(user_of(request), player_or_404(identity_or_name, even_banned=True))
    return Status(204, None)


@router.post("players/{identity_or_name}/reports", auth=signed_in.api, response=REPORTED)
def report_player(request: HttpRequest, identity_or_name: str, complaint: NewComplaint) -> Status[None]:
    """Reports a player to the admins. A repeat only replaces the note."""
    player = player_or_404(identity_or_name)
    COMPLAINTS.spend(str(request.user.pk))
    complain(user_of(request), player, complaint.aspect, complaint.note)
    return Status(204, None)


@router.delete("players/{identity_or_name}/reports", response=DONE)
def dismiss_reports(request: HttpRequest, identity_or_name: str, query: Query[DismissalQuery]) -> Status[None]:
    """Closes the reports about a player, with nothing done."""
    dismiss(user_of(request), player_or_404(identity_or_name, even_banned=True), query.up_to)
    return Status(204, None)


@router.get("reports", response={200: list[OpenComplaint], **REFUSED})
def open_reports(request: HttpRequest, query: Query[OffsetQuery]) -> Any:
    """Players' reports that no admin has dealt with, the oldest first."""
    waiting = Complaint.objects.select_related("reporter", "player").order_by("id")
    return waiting[query.offset : query.offset + query.limit]


@router.get("admin-log", response={200: list[LoggedAct], **REFUSED})
def admin_log(request: HttpRequest, query: Query[LogQuery]) -> Any:
    """What admins did, the latest first."""
    return AdminAct.objects.select_related("admin", "player").filter(id__lt=query.before).order_by("-id")[: query.limit]
