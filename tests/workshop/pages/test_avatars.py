from django.urls import reverse
from PIL import Image

from accounts.models import User
from accounts.models.user import STOCK_AVATARS
from accounts.players.signals import avatar_dropped
from tests.helpers import store_sprite
from tests.images import encoded, opened, square, upload
from workshop.art.storage import media_path


def set_avatar(client, user, data):
    response = client.post(reverse("avatar_upload"), {"image": upload("me.png", data)}, follow=True)
    user.refresh_from_db()
    return response


def test_stock_avatars_all_differ(client, db):
    assert len({client.get(reverse("avatar", args=[name])).content for name in STOCK_AVATARS}) == len(STOCK_AVATARS)


def test_an_upload_becomes_a_small_public_square(client, client_of, player):
    set_avatar(client_of(player), player, encoded(Image.new("RGB", (900, 600), "red"), "JPEG"))
    assert opened(client.get(reverse("avatar", args=[player.avatar_id])).content).size == (256, 256)


def test_a_bad_upload_says_why_and_keeps_the_picture(client_of, player):
    before = player.avatar_id
    assert "me.png: This is not a PNG" in set_avatar(client_of(player), player, b"text").text
    assert player.avatar_id == before


def test_one_player_cannot_keep_the_server_decoding(client_of, player):
    client = client_of(player)
    assert any("Try again in a minute" in set_avatar(client, player, square("red")).text for _ in range(13))


def test_a_picture_is_erased_once_nobody_has_it(transactional_db, client_of, player, artist):
    for user in (player, artist):
        set_avatar(client_of(user), user, square("red"))
    red = media_path("avatars", player.avatar_id)
    set_avatar(client_of(player), player, square("blue"))
    assert red.exists()
    User.objects.filter(pk=artist.pk).delete()
    avatar_dropped.send(User, avatar_id=artist.avatar_id)
    assert not red.exists()


def test_the_avatar_address_never_serves_a_sprite(client, player):
    player.avatar_id = store_sprite(square("green"), None)
    player.save()
    assert client.get(reverse("avatar", args=[player.avatar_id])).status_code == 404
