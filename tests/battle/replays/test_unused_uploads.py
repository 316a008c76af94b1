import pytest
from django.db.models import F

from accounts.players.housekeeping import tidy
from battle.models import Audience
from battle.replays import duel_replay, save_replay, unused_uploads
from battle.replays.unused_uploads import KEPT_FOR
from tests.helpers import store_sprite, update
from tests.images import square
from tests.sounds import stored_tone
from workshop.art.media import SOUNDS, SPRITES
from workshop.art.storage import media_path
from workshop.models import Sprite
from workshop.store.draft import Draft


def test_only_old_uploads_that_nothing_ever_used_are_cleared(starter, designer):
    current, replaced, replayed, unused = (store_sprite(square(c), None) for c in ("red", "blue", "green", "gold"))
    update("weapon", "basic_blaster", projectile_sprite=replaced)
    update("weapon", "basic_blaster", projectile_sprite=current)
    unsaved = Draft().with_value("wheel.default_top.sprite", replayed)
    save_replay(duel_replay(unsaved, "default_blade", "default_blade", seed=0), owner=designer, audience=Audience.TEAM)
    Sprite.objects.update(created_at=F("created_at") - KEPT_FOR)
    recent = store_sprite(square("white"), None)
    tidy()
    kept = {current, replaced, replayed, recent}
    assert set(Sprite.objects.values_list("hash", flat=True)) == kept
    assert {digest for digest in (*kept, unused) if media_path("sprites", digest).exists()} == kept


@pytest.mark.parametrize("while_tidying", [False, True])
@pytest.mark.parametrize("medium", [SPRITES, SOUNDS], ids=lambda medium: medium.folder)
def test_an_old_upload_that_is_sent_again_gets_another_week(db, monkeypatch, medium, while_tidying):
    def send():
        return store_sprite(square("red"), None) if medium is SPRITES else stored_tone(seconds=0.05)

    digest = send()
    medium.rows.update(created_at=F("created_at") - KEPT_FOR)
    if while_tidying:
        search = unused_uploads._outside_replays
        monkeypatch.setattr(unused_uploads, "_outside_replays", lambda old: (old and send(), search(old))[1])
    else:
        send()
    unused_uploads.clear_unused_uploads()
    assert medium.rows.filter(hash=digest).exists() and media_path(medium.folder, digest).exists()
