import html
import re

import pytest
from django.urls import reverse

from tests.helpers import create, delete, open_form, saved, submit, update, with_cards
from workshop.content.trait_examples import EXAMPLES
from workshop.models import Batch
from workshop.store.draft import Draft


@pytest.fixture
def leech(editor):
    """The prefix of its card in the blade's form."""
    trait = create("trait", "leech", name="Leech", event="hit", effect="heal", amount=0.1 + 0.2)
    update("weapon", "basic_blade", traits=["leech"])
    return f"{trait['uid']}-"


def checked(client, kind, form, typed):
    return client.post(reverse("record_check", args=[kind]), form | typed).json()


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_every_example_saves_with_a_new_owner_in_one_step(editor, example):
    form, cards = with_cards(editor, example.owner, open_form(editor, example.owner), example=example.key)
    batches = Batch.objects.count()
    assert submit(editor, example.owner, form, id="host").json()["errors"] == {}
    owner = saved(example.owner, "host")
    assert Batch.objects.count() == batches + 1 and len(cards) == len(example.traits)
    for key, wanted in zip(owner["traits"], example.entries(Draft(), owner), strict=True):
        assert saved("trait", key) | {"id": "", "uid": ""} == wanted | {"id": "", "uid": "", "version": 1}


def test_one_example_twice_gives_two_traits_and_a_repeated_save_no_more(editor):
    form = open_form(editor, "weapon", "basic_blade")
    for _time in range(2):
        form, _cards = with_cards(editor, "weapon", form, example="life_steal")
    for _time in range(2):
        assert submit(editor, "weapon", form).status_code == 200
    assert saved("weapon", "basic_blade")["traits"] == ["basic_blade_life_steal", "basic_blade_life_steal_2"]
    assert len(Draft().every("trait")) == 2


def test_a_mistake_in_a_trait_is_marked_in_its_card_and_nothing_is_saved(editor, leech):
    form, typed = open_form(editor, "weapon", "basic_blade"), {f"{leech}scale": "2 * damge", "base_damage": "9"}
    for answer in (checked(editor, "weapon", form, typed), submit(editor, "weapon", form | typed).json()):
        assert answer["errors"] == {f"{leech}scale": "At character 5: There is no “damge”. Did you mean “damage”?"}
        assert answer["places"] == {f"{leech}scale": [4, 9]}
    assert saved("weapon", "basic_blade")["base_damage"] == 5.5
    sentences = checked(editor, "weapon", form, {f"{leech}scale": "2 * damage"})["sentences"]
    assert sentences == {leech: "On a hit: heals (0.3 × 2 × the damage) HP."}


def test_a_colleagues_rename_and_edit_merge_and_the_same_field_clashes(editor, leech):
    form = open_form(editor, "weapon", "basic_blade")
    assert submit(editor, "weapon", form).json()["message"] == "Nothing has changed."
    update("trait", "leech", id="vampire", chance=0.5)
    assert "Leech: Chance 1 → 0.5" in checked(editor, "weapon", form, {})["newer"]
    answer = submit(editor, "weapon", form | {f"{leech}uses": "3"}).json()
    assert answer["texts"][f"{leech}id"] == ["vampire"] and answer["cards"][f"_{leech}version"] == "3"
    assert [saved("trait", "vampire")[name] for name in ("chance", "uses", "amount")] == [0.5, 3, 0.1 + 0.2]
    refused = submit(editor, "weapon", form | {f"{leech}chance": "0.9"})
    assert refused.status_code == 409 and list(refused.json()["clashes"]) == [f"{leech}chance"]


def test_an_edit_to_a_trait_that_a_colleague_deleted_is_refused_in_its_card(editor, leech):
    form = open_form(editor, "weapon", "basic_blade")
    update("weapon", "basic_blade", traits=[])
    delete("trait", "leech")
    assert submit(editor, "weapon", form | {f"{leech}uses": "3"}).json()["errors"] == {
        leech: "Someone has deleted this record."
    }
    assert submit(editor, "weapon", form, base_damage="7").json()["texts"]["traits"] == [""]


def test_a_card_says_whom_else_an_edit_changes(editor, leech):
    url = reverse("record_edit", args=["weapon", "basic_blade"])
    assert "An edit here also changes" not in editor.get(url).text
    update("enemy", "scrap_mite", traits=["leech"])
    assert "Scrap Mite" in editor.get(url).text.partition("An edit here also changes")[2]


def test_an_artist_saves_art_and_cannot_touch_a_trait(editor, leech, artist, client_of):
    own = open_form(client_of(artist), "weapon", "basic_blade")
    assert submit(client_of(artist), "weapon", own, pixel_art="true").json()["message"] == "Saved."
    form = open_form(editor, "weapon", "basic_blade") | {f"{leech}uses": "3"}
    assert submit(client_of(artist), "weapon", form).status_code == 403
    assert saved("weapon", "basic_blade")["traits"] == ["leech"]


def test_a_new_traits_own_page_starts_from_any_example(editor):
    links = re.findall(r'href="[^"?]*(\?[^"]*)"', editor.get(reverse("trait_choices", args=["trait"])).text)
    entries = [entry for example in EXAMPLES.values() for entry in example.entries(Draft())]
    for link, entry in zip(links, entries, strict=True):
        assert submit(editor, "trait", open_form(editor, "trait", query=html.unescape(link))).status_code == 200
        assert saved("trait", entry["id"]).items() >= {**entry, "uid": saved("trait", entry["id"])["uid"]}.items()
