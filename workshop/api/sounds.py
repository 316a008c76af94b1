from django.http import HttpRequest, HttpResponse
from ninja import File, Router, Schema, Status, UploadedFile

from accounts.access.guards import ANYONE_API, user_of
from workshop.art.serving import uploaded_ogg
from workshop.art.sounds import MOST_SOUND_BYTES, read_sound, sound_url
from workshop.art.storage import store_uploads
from workshop.specs import Invalid

router = Router(tags=["sounds"])
OGG = {"description": "Ogg Vorbis", "content": {"audio/ogg": {"schema": {"type": "string", "format": "binary"}}}}


class StoredSound(Schema):
    hash: str
    seconds: float
    url: str


@router.post("sounds", summary="Upload a sound", response={201: StoredSound})
def upload_sound(request: HttpRequest, file: File[UploadedFile]) -> Status[StoredSound]:
    """Stores a WAV, MP3, FLAC or Ogg file of up to 10 MiB and 30 seconds, as Ogg Vorbis.

    To use it, set a weapon's `fire_sound` or `hit_sound`, or a spell's `cast_sound`, to the `hash`.
    """
    try:
        ogg = read_sound(file.read(MOST_SOUND_BYTES + 1))
    except Invalid as error:
        raise Invalid(f"{file.name}: {error}") from None
    store_uploads([ogg], user_of(request))
    return Status(201, StoredSound(hash=ogg.hash, seconds=ogg.seconds, url=sound_url(ogg.hash)))


@router.get("sounds/{hash}", summary="Download a sound", auth=ANYONE_API, openapi_extra={"responses": {200: OGG}})
def download_sound(request: HttpRequest, hash: str) -> HttpResponse:
    """Anyone may have a sound that has been in a release; the others are for the team."""
    return uploaded_ogg(request, hash)
