import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User


@pytest.fixture
def found(db, client):
    names = {"ann": "Iron  DUKE", "duke": "Quiet One", "bob": "Dukedom", "mei": "旋風小子", "eva": "Émile 100%"}
    for username, shown in names.items():
        User.objects.create_user(username, display_name=shown)
    return lambda text: [player["username"] for player in client.get("/api/v1/players", {"q": text}).json()]


def test_any_part_of_the_name_shown_finds_a_player_the_closest_first(found):
    assert found("dUKe") == found("ＤＵＫＥ") == ["duke", "bob", "ann"]
    assert found("iron duke") == found("@ANN") == ["ann"]
    assert found("风小") == found("風") == ["mei"]
    assert found("éMILE") == found("%") == ["eva"]
    assert found("_") == found(" ") == found("\0") == found("@") == []


def test_search_follows_a_new_name(found):
    ann = User.objects.get(username="ann")
    ann.display_name = "Countess"
    ann.save(update_fields=["display_name"])
    assert (found("iron"), found("ron"), found("tess")) == ([], [], ["ann"])


def test_only_admins_find_a_banned_player(found, client_of, player, admin):
    def pages():
        viewers = ((player, "friends"), (admin, "people"))
        return ["Iron" in client_of(user).get(reverse(page), {"q": "n duke"}).text for user, page in viewers]

    assert pages() == [True, True]
    User.objects.filter(username="ann").update(banned_at=timezone.now())
    assert pages() == [False, True] and found("iron") == []
