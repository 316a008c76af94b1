from typing import Annotated

from django.http import HttpRequest
from ninja import Path, Router, Status

from accounts.access.guards import admins_only, signed_in, user_of
from accounts.api.moderation import DONE, LAST_ID, REPORTED, Noted, Reasoned
from accounts.models import Aspect
from accounts.pages.reporting import COMPLAINTS
from accounts.players.lookup import player_or_404
from accounts.players.moderation.complaints import complain
from battle.game.ladder import takedowns

router = Router(tags=["moderation"], auth=admins_only.api)
BuildNumber = Annotated[int, Path(ge=1, le=LAST_ID)]


@router.post("builds/{build_id}/reports", auth=signed_in.api, response=REPORTED)
def report_build(request: HttpRequest, build_id: BuildNumber, complaint: Noted) -> Status[None]:
    """Reports a player's shared build to the admins."""
    owner, words = takedowns.reportable_or_404(build_id)
    COMPLAINTS.spend(str(request.user.pk))
    complain(user_of(request), owner, Aspect.BUILD, complaint.note, words, build_id)
    return Status(204, None)


@router.post("players/{identity_or_name}/builds/{build_id}/takedown", response=DONE)
def take_down_build(
    request: HttpRequest, identity_or_name: str, build_id: BuildNumber, order: Reasoned
) -> Status[None]:
    """Makes it private, with no name or note. It works on a reported build that has been deleted, too."""
    owner = player_or_404(identity_or_name, even_banned=True)
    takedowns.require_known(owner, build_id)
    takedowns.take_down_build(user_of(request), owner, order.reason, build_id)
    return Status(204, None)
