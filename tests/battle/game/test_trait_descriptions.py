import html

import pytest
from django.urls import reverse

from tests.battle.game.game import build_for, release
from tests.helpers import create, one_line, update
from workshop.store.releases.current import current_release
from workshop.store.releases.notes import patch_notes

BEFORE, AFTER = (f"On a hit: heals ({share} × the damage) HP." for share in (0.25, 0.5))


@pytest.fixture
def leech(player):
    create("trait", "leech", name="<Leech>", name_zh="吸血", event="hit", effect="heal", amount=0.25, scale="damage")
    update("weapon", "basic_blade", traits=["leech"])
    update("spell", "ember", traits=["leech"])
    release()


def page(client, url, language="en"):
    markup = one_line(client.get(url, headers={"Accept-Language": language}))
    assert "<Leech>" not in markup
    return html.unescape(markup)


def test_the_shop_a_build_and_a_card_describe_the_released_trait(leech, player, client, client_of):
    update("trait", "leech", amount=0.5)
    build = build_for(player, core_id="plain", deck=["ember"])
    assert BEFORE in page(client, reverse("shop") + "?shelf=weapon")
    assert f"<Leech> · {BEFORE}" in page(client_of(player), build.get_absolute_url())
    item = reverse("item", args=["weapon", "basic_blade"])
    assert BEFORE in page(client, item) and "Homing" not in page(client, item)
    assert "Bij een treffer: herstelt (0,25 × de schade) HP." in page(client, item, "nl")
    assert "命中後：回覆 (0.25 × 本次傷害) 點生命。" in page(client, item, "zh-hant")


def test_a_change_to_a_trait_is_news_of_its_owners(leech, player, client, client_of):
    build = build_for(player)
    update("trait", "leech", amount=0.5)
    release()
    notes = patch_notes(current_release())
    assert f"## Weapons\n\n- **basic_blade** — \\<Leech\\> {BEFORE} → {AFTER}" in notes["en"]
    assert "**Ember**" in notes["en"] and "## Traits" not in notes["en"] and "回复 (0.5" in notes["zh"]
    assert page(client, reverse("patch_notes")).count(f"<del>{BEFORE}</del> → <ins>{AFTER}</ins>") == 2
    news = page(client_of(player), build.get_absolute_url()).partition("Changed since you last looked")[2]
    assert f"{BEFORE} → <strong>{AFTER}" in news and "Ember" not in news.partition("Got it")[0]
