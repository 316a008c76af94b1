import re
from collections import Counter
from pathlib import Path

import pytest
from django.utils import translation

from tests.messages import missing, translated, translations, used

PLACEHOLDER = re.compile(r"%\(\w+\)|%s|%d")


@pytest.mark.parametrize("language", ["zh_Hans", "nl"])
def test_every_text_is_translated(language):
    assert missing(language) == []


@pytest.mark.parametrize("language", ["zh_Hans", "nl"])
def test_translations_keep_their_placeholders(language):
    def placeholders(text):
        return set(PLACEHOLDER.findall(text if isinstance(text, str) else text[-1]))

    assert [key for key, text in translated(language).items() if placeholders(key[1]) != placeholders(text)] == []


def test_each_translation_is_in_use_and_stands_once():
    in_use = set(used("zh_Hans"))
    for language in ("zh_Hans", "nl"):
        counts = Counter(key for key, _text in translations(language))
        assert [key for key, count in counts.items() if count > 1 or key not in in_use] == []


def test_no_text_is_inside_an_f_string_where_extraction_misses_it():
    hidden = re.compile(r"""\bf"[^"\n]*\{[^}\n]*\b(_|\w*gettext\w*)\('""")
    apps = (Path(__file__).parents[1] / app for app in ("accounts", "battle", "workshop"))
    assert [file for app in apps for file in app.rglob("*.py") if hidden.search(file.read_text())] == []


def test_traditional_chinese_keeps_everyday_terms():
    with translation.override("zh-hant"):
        assert [translation.gettext(text) for text in ("Tuning", "Damage type")] == ["全域參數", "傷害類型"]


def test_traditional_chinese_is_generated_for_pages_and_scripts(db, client):
    client.cookies["django_language"] = "zh-hant"
    page = client.get("/sign-in/").text
    assert "登入" in page
    script = client.get(re.search(r'src="(/translations/[^"]+)"', page)[1]).text
    assert "保留我的".encode("unicode_escape").decode() in script and "無法".encode("unicode_escape").decode() in script
