import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils.html import strip_tags

from tests.helpers import create, delete, saved, store_sprite, update
from tests.images import square
from workshop.content.kinds import KINDS
from workshop.models import Release
from workshop.specs import Invalid
from workshop.specs.enums import SpellType
from workshop.store.draft import Draft
from workshop.store.releases.changes import unpublished_changes
from workshop.store.releases.current import current_release, released_catalogue
from workshop.store.releases.notes import patch_notes
from workshop.store.releases.publishing import Outdated, candidate, publish
from workshop.store.tables import table_of

pytestmark = pytest.mark.usefixtures("starter")


def released_damage():
    return released_catalogue().entry("weapon", "basic_blade")["base_damage"]


def command(*arguments):
    out = io.StringIO()
    call_command("publish", *arguments, stdout=out, stderr=io.StringIO())
    return out.getvalue()


def test_players_get_a_change_only_once_it_is_published():
    update("weapon", "basic_blade", base_damage=11)
    assert released_damage() == 5.5 and len(unpublished_changes(Draft())) == 1
    assert publish(Draft(), None, "Buff").number == 2
    assert released_damage() == 11 and unpublished_changes(Draft()) == []


def test_a_sprite_is_public_only_once_it_is_published(client):
    url = reverse("sprite", args=[sprite := store_sprite(square("red"), None)])
    update("weapon", "basic_blade", sprite=sprite)
    assert client.get(url).status_code == 404
    publish(Draft(), None, "")
    assert client.get(url).status_code == 200 and url in client.get(reverse("patch_notes")).text


def test_an_edit_that_was_taken_back_is_no_change_and_makes_no_release():
    update("weapon", "basic_blade", base_damage=11)
    update("weapon", "basic_blade", base_damage=5.5)
    assert unpublished_changes(Draft()) == [] and publish(Draft(), None, "Nothing").number == 1


def test_an_edit_made_while_publishing_stays_unpublished():
    update("weapon", "basic_blade", base_damage=11)
    draft = candidate(Draft())
    update("weapon", "basic_blade", base_damage=12)
    publish(Draft(), None, "", shipped=draft)
    assert released_damage() == 11 and len(unpublished_changes(Draft())) == 1
    publish(Draft(), None, "")
    with pytest.raises(Outdated):
        publish(Draft(), None, "", shipped=draft)


def test_a_free_cast_that_is_no_action_blocks_publishing():
    create("spell", "sharper", type=SpellType.MODIFIER)
    create("screw", "hooked", on_hit_spell_id="sharper")
    assert not candidate(Draft()).blockers
    update("screw", "hooked", hooks=["OnHit"])
    with pytest.raises(Invalid, match=r"screw\.hooked: It casts “sharper”"):
        publish(Draft(), None, "")
    with pytest.raises(CommandError, match="hooked"):
        command("--dry-run")


def test_a_value_that_changed_without_a_revision_is_reviewed(monkeypatch):
    update("shaft", "standard_shaft", name="Renamed")
    table_of(KINDS["weapon"]).filter(id="basic_blade").update(base_damage=77)
    monkeypatch.setattr(Draft, "_latest", None)  # As after the restart that a migration needs.
    reviewed = {change.entry["id"]: [field.after for field in change.fields] for change in unpublished_changes(Draft())}
    assert reviewed == {"basic_blade": [77], "standard_shaft": ["Renamed"]}
    assert "77" in patch_notes(publish(Draft(), None, ""))["en"]


def test_doubtful_content_warns_and_is_published():
    create("weapon", "retired")
    publish(Draft(), None, "")
    delete("weapon", "retired")
    create("shaft", "seized", spin_efficiency=0)
    create("spell", "zap")
    create("build", "dud", shaft_id="seized", deck=["zap"])
    create("wave", "lull", number=Draft().every("wave")[0]["number"])
    text = "\n".join(map(str, candidate(Draft()).findings))
    for expected in (
        "“retired” will lose it",
        "dud: It stops",
        "dud: Slot 1",
        "lull: It has no enemies",
        "lull: Another wave",
    ):
        assert expected in text
    assert publish(Draft(), None, "").number == 3


def test_patch_notes_tell_what_players_would_notice_in_both_languages():
    create("weapon", "sword", name="Sword", name_zh="长剑", base_damage=10)
    create("weapon", "club")
    publish(Draft(), None, "")
    update("weapon", "sword", base_damage=12, fire_rate=9, sprite_path="weapons/x.png")
    update("weapon", "club", imported={"godot": {}})
    create("spell", "zap", name="[Zap](x)")
    notes = patch_notes(publish(Draft(), None, "Sharper", "更锋利"))
    assert notes["en"] == (
        "# Release 3\n\nSharper\n\n## Weapons\n\n- **Sword** — Base damage 10 → 12 HP (+20%)\n\n"
        "## Spells\n\n- **\\[Zap\\](x)** — Added\n"
    )
    assert notes["zh"].startswith("# 版本 3\n\n更锋利\n") and "**长剑**" in notes["zh"]


def test_the_command_publishes_once_and_prints_the_notes():
    update("weapon", "basic_blade", base_damage=11)
    assert json.loads(command("--dry-run", "--json")) == {"published": False, "changes": 1, "warnings": []}
    assert "5.5 → 11" in command("-m", "Buff") and current_release().note == "Buff"
    assert "Nothing has changed" in command("-m", "Again")


def test_the_page_publishes_only_the_draft_that_was_reviewed(client_of, designer):
    client = client_of(designer)
    update("weapon", "basic_blade", base_damage=11)
    shown = client.get(reverse("publish")).context["draft"].shown
    update("weapon", "basic_blaster", fire_rate=9)
    again = client.post(reverse("publish_draft"), {"shown": shown, "note": "Carefully worded"})
    assert again.status_code == 409 and "Carefully worded" in again.text and Release.objects.count() == 1
    shown = again.context["draft"].shown
    assert client.post(reverse("publish_draft"), {"shown": shown, "note": "a\0b"}).status_code == 422
    assert "Fire rate" in client.get(client.post(reverse("publish_draft"), {"shown": shown})["HX-Redirect"]).text
    assert current_release().user == designer


def test_one_unpublished_change_can_be_discarded(client_of, designer):
    update("weapon", "basic_blade", base_damage=11)
    update("weapon", "basic_blaster", fire_rate=9)
    client_of(designer).post(reverse("discard_change"), {"uid": saved("weapon", "basic_blade")["uid"]})
    assert [change.entry["id"] for change in unpublished_changes(Draft())] == ["basic_blaster"]


def test_public_patch_notes_hold_nothing_unreleased_and_name_nobody(client, designer):
    update("weapon", "basic_blade", base_damage=11)
    publish(Draft(), designer, "<b>Buff</b>")
    update("weapon", "basic_blade", name="Secret")
    for url in (reverse("patch_notes"), reverse("patch_notes_file", args=[2, "en"])):
        text = client.get(url).text
        assert "5.5 → 11" in strip_tags(text) and "Secret" not in text and "designer" not in text
    assert "&lt;b&gt;Buff" in client.get(reverse("patch_notes")).text
    assert [client.get(reverse("patch_notes", args=[n])).status_code for n in (1, 3, 10**30)] == [200, 404, 404]


def test_a_builds_findings_follow_edits_to_its_parts(starter):
    def stalled():
        return "default_blade" in [finding.id for finding in candidate(Draft()).findings]

    assert not stalled()
    shaft = saved("build", "default_blade")["shaft_id"]
    update("shaft", shaft, spin_efficiency=0)
    assert stalled()
    update("wheel", "default_top", price=1)
    assert stalled()
    update("shaft", shaft, spin_efficiency=1)
    assert not stalled()
