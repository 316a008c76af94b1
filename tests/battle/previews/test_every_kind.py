import pytest
from django.urls import reverse

from battle.previews import waves
from battle.previews.subjects import VIEWS
from tests.battle.previews.helpers import ask, attribute, preview, words
from tests.helpers import open_form
from workshop.content.kinds import KINDS
from workshop.store.draft import Draft

EDITS = {
    "wheel": ("default_top", {"spin_hp_max": "150"}),
    "weapon": ("basic_blaster", {"fire_rate": "6"}),
    "shaft": ("standard_shaft", {"spin_efficiency": "0.1"}),
    "chassis": ("standard_chassis", {"radius_mul": "0.5"}),
    "screw": ("standard_screw", {"damage_in_mult": "2"}),
    "build": ("default_blade", {"weapon_id": "quake_maul"}),
    "map": ("default_arena", {"arena_radius": "7"}),
    "spell": ("cinder_dart", {"damage": "30"}),
    "resonance": ("conduction", {"damage_mul": "5"}),
    "core": ("apprentice_core", {"cast_delay": "9"}),
    "status": ("burn", {"damage_per_second": "9"}),
    "enemy": ("scrap_mite", {"hp": "40"}),
    "wave": ("first_stirrings", {"boss_id": "rust_empress"}),
    "tuning": ("tuning", {"collision_damage_k": "2"}),
}


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr(waves, "RUNS", {"gauntlet": 4, "wave": 12})


def test_every_kind_with_gameplay_has_a_preview():
    with_gameplay = {key for key, kind in KINDS.items() if any(spec.gameplay for spec in kind.specs.values())}
    assert with_gameplay == set(VIEWS) == {*EDITS, "trait"}


@pytest.mark.parametrize("kind", EDITS)
def test_an_edit_shows_with_the_default_choices(team, kind):
    record_id, typed = EDITS[kind]
    form = open_form(team, kind, record_id)
    for view in VIEWS[kind]:
        words(ask(team, kind, {**form, **typed}, view=view))
    replays = [ask(team, kind, fields, "preview_replay").json() for fields in (form, {**form, **typed})]
    assert replays[0]["actors"] != replays[1]["actors"] or replays[0]["events"] != replays[1]["events"]
    answer = ask(team, kind, {**form, **typed}, view=next(view for view in VIEWS[kind] if view != "dummy"))
    assert attribute(answer, "change") in (["real"], ["noise"])


@pytest.mark.parametrize("kind", sorted(set(EDITS) - {"tuning"}))
def test_a_new_record_is_previewed_before_it_has_an_id(team, kind):
    form = open_form(team, kind)
    words(ask(team, kind, form, "preview_choices"))
    for view in VIEWS[kind]:
        words(ask(team, kind, form, view=view))
        assert ask(team, kind, form, "preview_replay", view=view).json()["actors"]


@pytest.mark.parametrize("kind", ["spell", "resonance", "status"])
def test_every_starter_record_takes_part_in_its_own_trial(team, kind):
    for entry in Draft().every(kind):
        answer = preview(team, kind, entry["id"], view="dummy", seconds=30)
        assert entry["name"] in words(answer), entry["id"]


@pytest.mark.parametrize("part", ["preview", "preview_choices", "preview_replay", "preview_save"])
def test_only_the_team_previews_records(team, player, artist, client_of, client, part):
    form, url = open_form(team, "weapon", "basic_blade"), reverse(part, args=["weapon"]) + "?duels=2"
    assert client.post(url, form, headers={"X-Requested-With": "fetch"}).status_code == 401
    assert client_of(player).post(url, form).status_code == 403
    assert client_of(artist).post(url, form).status_code == 200


@pytest.mark.parametrize("name", ["view", "a", "b", "map", "seed", "duels", "index", "angle_a", "seconds", "hp"])
def test_no_option_breaks_a_preview(team, name):
    for text in ("\0", "NaN", "9" * 5000, "-1e999", "~" + "9" * 30):
        assert ask(team, "matchup", **{name: text}).status_code == 422
        assert ask(team, "matchup", part="preview_choices", **{name: text}).status_code == 200
