import re

import pytest
from django.urls import reverse

from battle.lab.pages.views import UNLISTED
from battle.lab.studies import STUDIES
from tests.helpers import create, delete
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.writing import Change, write


@pytest.fixture
def find(client_of, designer):
    return lambda text: client_of(designer).get(reverse("find"), {"q": text})


def ids(response):
    return [hit.id for hit in response.context["hits"]]


@pytest.mark.parametrize("text", ["烈焰轮", "烈焰輪", "焰轮", "BLAZE", "ｂｌａｚｅ", "wheel blaz"])
def test_a_record_is_found_by_id_or_name_in_either_script(find, text):
    create("wheel", "blaze", name="Blazing wheel", name_zh="烈焰輪")
    create("wheel", "frost")
    assert ids(find(text)) == ["blaze"]


@pytest.mark.parametrize("text", ["tag:fire", "fire", "火"])
def test_a_spell_is_found_by_its_tag(find, text):
    create("spell", "dart", element_tags=["tag:fire"])
    create("spell", "shard", element_tags=["tag:ice"])
    assert ids(find(text)) == ["dart"]


def test_the_closest_comes_first_whatever_its_kind(find):
    write(Draft(), None, [Change("wheel", {"id": f"a_zap{number}"}) for number in range(30)], Origin.API)
    create("weapon", "zapper_of_doom")
    create("enemy", "a_long_id_with_the_name", name="Zap")
    assert ids(find("zap"))[:3] == ["a_long_id_with_the_name", "zapper_of_doom", "a_zap0"]


@pytest.mark.parametrize("text", ["weap", "武器"])
def test_pages_are_found_in_either_language(find, text):
    assert reverse("grid", args=["weapon"]) in find(text).text


@pytest.mark.parametrize("text", ["%", "__", "\\", "a\0b", "字" * 5000])
def test_odd_text_is_only_text(find, text):
    create("wheel", "blaze")
    assert ids(find(text)) == []


def test_with_nothing_typed_it_offers_ones_latest_edits(find, designer):
    for record_id in ("first", "gone", "last"):
        write(Draft(), designer, [Change("weapon", {"id": record_id})], Origin.FORM)
    delete("weapon", "gone")
    create("weapon", "someone_elses")
    assert ids(find("")) == ["last", "first"]


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("lab", "/workshop/lab/"),
        ("sweep", "/workshop/lab/new/sweep/"),
        ("export", "/workshop/files/"),
        ("导出", "/workshop/files/"),
        ("art", "/workshop/art/"),
        ("publish", "/workshop/releases/next/"),
        ("api", "/api/v1/docs"),
    ],
)
def test_a_tool_is_found_by_any_word_of_its_name(find, text, url):
    assert url in [hit.url for hit in find(text).context["hits"]]


def test_every_listed_study_is_found(find):
    for study in set(STUDIES.values()) - set(UNLISTED):
        assert reverse("lab_new", args=[study.key]) in find(str(study.label)).text


def test_every_page_in_the_rail_is_found(admin, client_of):
    client = client_of(admin)
    rail = client.get(reverse("activity")).text.partition('<nav class="rail"')[2].partition("</nav>")[0]
    links = re.findall(r'href="(/[^"#]*)".*?</svg>(\w+)', rail)
    assert len(links) > 20
    assert [url for url, word in links if f'"{url}"' not in client.get(reverse("find"), {"q": word}).text] == []


def test_only_an_admin_is_offered_people(find, admin, client_of):
    assert reverse("people") not in find("people").text
    assert reverse("people") in client_of(admin).get(reverse("find"), {"q": "people"}).text
