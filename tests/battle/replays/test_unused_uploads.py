from django.db.models import F

from accounts.players.housekeeping import tidy
from battle.models import Audience
from battle.replays import duel_replay, save_replay
from battle.replays.unused_uploads import KEPT_FOR
from tests.helpers import update
from tests.images import square
from workshop.art import store_sprite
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
