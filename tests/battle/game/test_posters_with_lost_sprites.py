from battle.models import Replay
from tests.battle.game.game import WINNER, build_for, fight
from tests.helpers import store_sprite, update
from tests.images import square
from workshop.art.storage import media_path
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish


def test_posters_explain_a_lost_sprite_until_it_is_uploaded_again(player, client_of):
    update("weapon", WINNER["weapon_id"], sprite=(digest := store_sprite(square("olive"), None)))
    publish(Draft(), None, "Olive")
    build, client = build_for(player, shared=True, **WINNER), client_of(player)
    fight(player)
    posters = f"/build/{build.pk}/poster.png", f"/replays/{Replay.objects.first().key}/poster.png"
    media_path("sprites", digest).unlink()
    for response in map(client.get, posters):
        assert response.status_code == 404 and "Upload the image again" in response.text
    store_sprite(square("olive"), None)
    assert [client.get(address)["Content-Type"] for address in posters] == ["image/png"] * 2
