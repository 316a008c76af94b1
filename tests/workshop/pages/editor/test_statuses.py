import pytest

from tests.helpers import create, open_form, submit, update
from workshop.specs import Invalid
from workshop.specs.statuses import StatusNames
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

NAMES = StatusNames(
    {"index": index, "id": f"s{index}", "name": name, "name_zh": name_zh}
    for index, name, name_zh in [
        (1, "Burn", "燃烧"),
        (7, "Bleed", "流血"),
        (9, "Twin", ""),
        (10, "Twin", ""),
        (11, "3", ""),
    ]
)


def test_the_form_shows_a_renamed_status_and_the_api_does_once_it_is_released(editor, client):
    update("status", "combo", name="Bleed", name_zh="流血")
    page = editor.get("/workshop/new/spell/").text
    assert '<option value="7">流血 Bleed</option>' in page and "连击 Combo" not in page
    assert {"key": 7, "label": "连击 Combo"} in client.get("/api/v1/enums").json()["status"]
    publish(Draft(), None, "Bleeding")
    assert {"key": 7, "label": "流血 Bleed"} in client.get("/api/v1/enums").json()["status"]


@pytest.mark.parametrize("text", ["流血 Bleed", "bleed", "流血", "s7", "连击 Combo"])
def test_a_status_is_read_by_its_present_names_or_an_old_workbooks_label(text):
    assert NAMES.index_of(text) == 7


@pytest.mark.parametrize(("text", "cause"), [("Combo", r"not one of.* 7 \(流血 Bleed\)"), ("Twin", "Several")])
def test_a_name_that_no_single_status_has_is_refused(text, cause):
    with pytest.raises(Invalid, match=cause):
        NAMES.index_of(text)


def test_every_label_reads_back_and_those_in_files_do_on_any_site():
    for reader, labels in ((NAMES, NAMES.labels), (StatusNames([]), NAMES.file_labels)):
        assert [int(reader.index_of(label)) for label in labels.values()] == [0, 1, 7, 9, 10, 11]


def test_a_write_and_its_clash_use_the_present_name(editor):
    update("status", "combo", name="Bleed", name_zh="流血")
    create("spell", "dart")
    form = open_form(editor, "spell", "dart")
    update("spell", "dart", status="Bleed")
    assert "“流血 Bleed”" in submit(editor, "spell", form, status="1").json()["clashes"]["status"]["message"]
