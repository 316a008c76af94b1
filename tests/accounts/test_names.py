from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import translation

from accounts.models import Role, User
from accounts.models.lookalikes import hides_something, look_of
from accounts.players.membership import change_role
from accounts.players.names import passes_for_team
from tests.helpers import PASSWORD

ALIKE = {
    "Alice": ["ALICE", "AIice", "A1ice", "Аlicе", "Ａｌｉｃｅ", "𝐀lice", "A lice", "@alice.", "Álice", "Ali\u200dce"],
    "max": ["rnax", "МАХ", "Μax"],
    "Bob_0": ["bob o", "В0b-O"],
    "Вася": ["вася", "Bacя"],
    "龙王力": ["龍王力", "龙王カ", "龙 王⼒"],
    "👍": ["👍\ufe0f"],
}
DISTINCT = [
    "Alicia",
    "p_1_11",
    "p_11_1",
    "龙玉力",
    "小明",
    "小朋",
    "かき",
    "がき",
    "^_^",
    "-_-",
    "👍🏽",
    "👎",
    "김민수",
    "김민서",
]
SPELT = [
    "👨‍👩‍👧",
    "❤️‍🔥",
    "🏳️‍🌈",
    "👩🏽‍🚀",
    "1️⃣",
    "🇳🇱",
    "🏴󠁧󠁢󠁳󠁣󠁴󠁿",
    "陀螺大师",
    "葛\U000e0100",
    "Zoë",
    "हिंदी",
    "می\u200cروم",
    "น้ำ",
]
INVISIBLE = [
    "\u3164",
    "\u2800",
    "\u200d",
    "\u115f\u1160",
    "\uffa0",
    "\ufe0f",
    "\u0301",
    "a\u034f",
    "a\u200db",
    "a\ufe0f",
]
INVISIBLE += ["a1\ufe0f", "a\U000e0061", "\ue000", "a" + "\u0301" * 9, "a\u202eb", "\u17b4"]


def rename(client, name):
    return client.patch("/api/v1/me", {"display_name": name}, content_type="application/json")


def test_names_that_look_alike_have_one_look_and_others_do_not():
    assert [other for name, others in ALIKE.items() for other in others if look_of(other) != look_of(name)] == []
    assert len({look_of(name) for name in (*ALIKE, *DISTINCT)}) == len(ALIKE) + len(DISTINCT)


def test_emoji_and_other_scripts_are_not_taken_for_hiding():
    assert [name for name in SPELT + DISTINCT if hides_something(name)] == []
    assert [name for name in INVISIBLE if not hides_something(name)] == []


def test_what_passes_for_the_team():
    posing = ["Admin", "Аdm1n", "[Admin] Bob", "admin2", "a d m i n", "SpinforgeTeam", "官方小助手", "管理員"]
    assert [name for name in posing if not passes_for_team(name)] == []
    assert [name for name in ("Badminton", "Team Rocket", "Stafford", "Modest") if passes_for_team(name)] == []


@pytest.mark.parametrize("language", ["en", "zh-hans", "zh-hant", "nl"])
def test_nobody_takes_the_words_that_stand_in_for_a_player(language):
    with translation.override(language):
        words = [
            translation.gettext(text) for text in ("Team", "House build", "A former player", "A hidden challenger")
        ]
    assert [name for name in words if not passes_for_team(name)] == []


def test_a_name_is_refused_if_it_passes_for_a_display_name_or_a_user_name(api_of, player, stranger):
    me, other = api_of(player), api_of(stranger)
    assert rename(other, "Alice").status_code == 200
    for name, cause in (("Аlice", "another player"), ("Strаnger", "another player"), ("\u3164", "invisible")):
        answer = rename(me, name)
        assert answer.status_code == 422 and cause in answer.text
    assert rename(other, "ALICE").status_code == rename(other, "👨‍👩‍👧").status_code == 200
    assert rename(me, "Alice").json()["display_name"] == "Alice"
    assert rename(me, "").json()["display_name"] == "player"


def test_only_the_team_may_sound_like_it(api_of, admin, player, designer):
    assert "the team" in rename(api_of(player), "Spinforge Dev").text
    assert rename(api_of(designer), "Spinforge Dev").json()["shown_name"] == "Spinforge Dev"
    designer.refresh_from_db()
    change_role(designer, Role.PLAYER)
    assert User.objects.get(pk=designer.pk).shown_name == "@designer (Spinforge Dev)"


@pytest.mark.parametrize("name", ["plаyer", "Alice", "Moderator", "\u3164" * 3])
def test_a_new_user_name_cannot_pass_either(client, api_of, player, name):
    rename(api_of(player), "alice")
    page = client.post("/sign-up/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})
    assert list(page.context["form"].errors) == ["username"]
    assert User.objects.count() == 1


def test_names_stored_before_the_rule_are_kept_but_told_apart(client, api_of, new_player, clock):
    stored = {"eve": "Alice", "alice": "alice", "first": "Ace", "second": "Асе", "ghost": "\u3164", "fake": "Admin"}
    for username, name in (stored | {"аlice": "аlice"}).items():
        new_player(username, display_name=name)
        clock.skip(seconds=1)
    User.objects.update(username_look="", display_name_look="")
    import_module("accounts.migrations.0007_looks_of_names").note_looks(apps, SimpleNamespace(connection=connection))
    users = {user.username: user for user in User.objects.all()}
    assert {username: users[username].display_name for username in stored} == stored
    shown = ["@eve (Alice)", "alice", "Ace", "@second (Асе)", "@ghost", "@fake (Admin)"]
    assert [users[username].shown_name for username in stored] == shown
    assert users["аlice"].shown_name.startswith("#")
    assert all(name in client.get("/rankings/").text for name in shown)

    eve = api_of(users["eve"])
    changed = eve.patch("/api/v1/me", {"avatar_id": "stock-2"}, content_type="application/json").json()
    assert (changed["avatar_id"], changed["shown_name"]) == ("stock-2", "@eve (Alice)")
    assert rename(eve, "ace").status_code == 422
    assert rename(eve, "Evelyn").json()["shown_name"] == "Evelyn"
