"""Parts of a page are drawn once and reused. None may carry one reader's page, or an old one, to another."""

from tests.helpers import update

BLADE = "/workshop/edit/weapon/basic_blade/"


def test_the_shell_follows_the_role_the_page_and_the_language(starter, admin, artist, player, client_of):
    assert "/workshop/people/" in client_of(admin).get(BLADE).text
    page = client_of(artist).get(BLADE).text
    assert "/workshop/people/" not in page and "/workshop/new/weapon/" not in page
    assert '/workshop/edit/weapon/" aria-current' in page
    assert '/workshop/edit/weapon/" aria-current' not in client_of(artist).get("/workshop/edit/wheel/default_top/").text
    assert "/workshop/activity/" in client_of(artist).get("/gallery/").text
    assert "/workshop/activity/" not in client_of(player).get("/gallery/").text
    assert "Base damage" not in client_of(artist).get(BLADE, headers={"Accept-Language": "zh-hans"}).text


def test_the_list_beside_an_editor_and_its_fields_follow_an_edit(starter, designer, client_of):
    client = client_of(designer)
    client.get(BLADE)
    update("weapon", "basic_blade", base_damage=7.125)
    update("weapon", "basic_blaster", name="Pea shooter")
    page = client.get(BLADE).text
    assert 'value="7.125"' in page and "Pea shooter" in page
