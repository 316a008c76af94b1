"""Parts of a page are drawn once. None may carry one reader's page, or an old one, to another."""

import pytest
from django.template import Context, Engine, engines
from django.test.utils import override_script_prefix
from django.utils import translation
from django.utils.safestring import SafeString

from tests.helpers import update

BLADE = "/workshop/edit/weapon/basic_blade/"


def page_with(fragment, arguments=""):
    """Draws a page that includes `fragment`, in any context."""
    loaders = [("django.template.loaders.cached.Loader", [("django.template.loaders.locmem.Loader", {"f": fragment})])]
    engine = Engine(loaders=loaders, builtins=engines["django"].engine.builtins)
    page = engine.from_string(f'{{% cached_include "f" {arguments} %}}')
    return lambda **context: page.render(Context(context))


@pytest.mark.parametrize("arguments", ["", "nmae=name", "name=nmae"])
def test_a_forgotten_or_misspelt_argument_shows_nobody_anything(arguments):
    draw = page_with("[{{ name }}]", arguments)
    assert draw(name="Ann") == draw(name="Bob") == "[]"


def test_equal_arguments_are_drawn_once():
    draw = page_with("{{ name }} {% now 'U u' %}", "name=name")
    assert draw(name="Ann") == draw(name="Ann")
    assert draw(name="Bob").startswith("Bob")


def test_values_that_only_compare_equal_are_kept_apart():
    draw = page_with("{{ values.0 }}", "values=values")
    drawn = [draw(values=(value,)) for value in (SafeString("<b>"), "<b>", 1, True)]
    assert drawn == ["<b>", "&lt;b&gt;", "1", "True"]


def test_what_can_change_is_refused(player, rf):
    draw = page_with("{{ value }}", "value=value")
    for value in (player, rf.get("/"), ["a"], {"a": 1}, ("a", (player,)), translation.gettext_lazy("Save")):
        with pytest.raises(TypeError, match="cached_include takes"):
            draw(value=value)


def test_the_language_and_the_script_prefix_are_part_of_the_key():
    draw = page_with("{% url 'activity' %} {% translate 'Save' %}")
    assert draw() == "/workshop/activity/ Save"
    with translation.override("zh-hans"):
        assert draw() == "/workshop/activity/ 保存"
    with override_script_prefix("/elsewhere/"):
        assert draw() == "/elsewhere/workshop/activity/ Save"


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
