"""Players' pictures. They are kept apart from sprites: public once set, and removed once replaced."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from PIL import Image, ImageOps

from accounts.access.guards import signed_in, user_of
from accounts.access.rate_limits import Busy, RateLimit
from accounts.models import Aspect, User
from accounts.models.user import STOCK_AVATARS
from accounts.players.locking import AVATARS, players_locked
from accounts.players.moderation.takedowns import refuse_taken_down
from accounts.players.refusals import NotAllowed
from workshop.art.drawing import drawn_png
from workshop.art.drawing.mascots import mascot
from workshop.art.images import MOST_BYTES, Png, decode
from workshop.art.serving import png_response
from workshop.art.storage import media_path, write_file
from workshop.specs import Invalid

FOLDER = "avatars"
SIDE = 256
UPLOADS = RateLimit("avatars", "6/minute")


@require_safe
def avatar(request: HttpRequest, avatar_id: str) -> HttpResponse:
    if avatar_id in STOCK_AVATARS:
        return png_response(drawn_png(mascot.recipe(STOCK_AVATARS.index(avatar_id))))
    path, holders = media_path(FOLDER, avatar_id), User.objects.filter(avatar_id=avatar_id)
    is_shown = holders.filter(banned_at=None).exists() or (_is_admin(request) and holders.exists())
    if not (is_shown and path.exists()):
        raise Http404
    response = png_response(path.read_bytes())
    # It may be taken down, so no cache may keep it for long.
    response["Cache-Control"] = "private, max-age=600"
    return response


def _is_admin(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_admin


@require_POST
@signed_in
def upload_avatar(request: HttpRequest) -> HttpResponse:
    user, upload = user_of(request), request.FILES.get("image")
    if upload is None:
        messages.error(request, _("Choose an image first."))
    else:
        try:
            UPLOADS.spend(str(user.pk))
            _set_avatar(user, decode(upload.read(MOST_BYTES + 1)))
            messages.success(request, _("Your picture is saved."))
        except Busy:
            messages.error(request, _("That is many pictures at once. Try again in a minute."))
        except NotAllowed as refusal:
            messages.error(request, str(refusal))
        except Invalid as error:
            messages.error(request, f"{upload.name}: {error}")
    return redirect("account")


def _set_avatar(user: User, image: Image.Image) -> None:
    side = min(SIDE, *image.size)
    png = Png.of(ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS))
    with players_locked(AVATARS, user.pk):
        refuse_taken_down(user, Aspect.AVATAR, [png.hash])
        earlier = User.objects.get(pk=user.pk).avatar_id
        write_file(FOLDER, png)
        user.avatar_id = png.hash
        user.save(update_fields=["avatar_id"])
        erase_if_unused(earlier)


def erase_if_unused(avatar_id: str, **signal: object) -> None:
    def erase() -> None:
        with players_locked(AVATARS):
            if not User.objects.filter(avatar_id=avatar_id).exists():
                media_path(FOLDER, avatar_id).unlink(missing_ok=True)

    transaction.on_commit(erase)
