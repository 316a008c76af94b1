from urllib.parse import urlencode

from tests.battle.game.game import build_for
from tests.battle.previews.helpers import ask, counts, words
from tests.helpers import create, update


def test_visitors_fight_the_release_and_the_team_may_choose_it(team, client):
    released = counts(ask(client, "matchup"))
    update("weapon", "basic_blade", base_damage=40, name="Secret blade")
    create("build", "secret_build")
    assert counts(ask(client, "matchup")) == counts(ask(team, "matchup", content="release")) == released
    assert counts(ask(team, "matchup")) != released
    for part in ("preview", "preview_choices", "preview_replay"):
        assert "secret" not in ask(client, "matchup", part=part, content="draft").text.lower()
    assert ask(client, "matchup", a="secret_build").status_code == 422


def test_a_players_loadout_is_compared_with_the_saved_one(starter, player, client_of):
    client, loadout = client_of(player), {"name": "Mine", "weapon_id": "quake_maul"}
    assert "no saved version" in words(ask(client, "loadout", loadout))
    assert "as the saved version does" in words(ask(client, "loadout", {**loadout, "baseline": urlencode(loadout)}))
    assert "against the saved version" in words(
        ask(client, "loadout", {**loadout, "baseline": "weapon_id=basic_blade"})
    )
    create("weapon", "unreleased")
    assert "There is no" in words(ask(client, "loadout", {"weapon_id": "unreleased"}), 422)


def test_a_private_build_fights_only_for_its_owner(team, player, client_of, client):
    key = f"~{build_for(player, 'Hidden gem').pk}"
    assert "Hidden gem" in words(ask(client_of(player), "matchup", a=key))
    for other in (client, team):
        for part in ("preview", "preview_replay"):
            assert ask(other, "matchup", part=part, b=key).status_code == 422
        assert "Hidden gem" not in ask(other, "matchup", part="preview_choices", b=key).text
        body = {"a": key, "b": "default_blade", "duels": 1}
        assert other.post("/api/v1/simulate", body, "application/json").status_code == 422


def test_an_unreleased_id_opens_nothing_for_a_visitor(starter, client):
    update("build", "default_blade", id="next_season")
    assert ask(client, "matchup", a="next_season").text == ask(client, "matchup", a="next_seasom").text.replace(
        "seasom", "season"
    )
