"""The sounds of a batch."""

from django.utils.translation import gettext as _

from workshop.art.media import SOUNDS
from workshop.art.sounds import Ogg, check_sound_size, read_sound
from workshop.exchange.bundle import Bundle
from workshop.specs import Invalid

MOST_SOUNDS = 1000
MOST_MINUTES = 10


def read_sounds(bundle: Bundle, refused: list[tuple[str, str]]) -> dict[str, Ogg]:
    """By file name. Adds those that cannot be used to `refused`, and raises Invalid past a limit on the whole."""
    names = sorted(filter(SOUNDS.names.search, bundle.sizes))
    message = _("Upload at most %(count)d sounds, and %(minutes)d minutes, at a time.")
    too_many = Invalid(message % {"count": MOST_SOUNDS, "minutes": MOST_MINUTES})
    if len(names) > MOST_SOUNDS:
        raise too_many
    sounds, seconds = {}, 0.0
    for name in names:
        try:
            check_sound_size(bundle.sizes[name])
            sounds[name] = read_sound(bundle.read(name))
            seconds += sounds[name].seconds
        except Invalid as error:
            refused.append((name, str(error)))
        if seconds > 60 * MOST_MINUTES:
            raise too_many
    return sounds
