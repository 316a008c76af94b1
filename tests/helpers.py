import re
from html.parser import HTMLParser

from django.urls import reverse

from workshop.art import read_image, store_uploads
from workshop.content.kinds import KINDS
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.writing import Change, write

PASSWORD = "spinning-top-1"


def one_line(response):
    """The markup, however the template breaks its lines."""
    return " ".join(response.text.split())


def saved(kind, record_id):
    """The draft's entry, with its version."""
    [entry] = Draft().versioned(KINDS[kind], [record_id], "id")
    return entry


def create(kind, record_id, /, **values):
    write(Draft(), None, [Change(kind, {"id": record_id, **values})], Origin.API)
    return saved(kind, record_id)


def update(kind, record_id, /, **values):
    return write(Draft(), None, [Change(kind, values, saved(kind, record_id)["uid"])], Origin.API)


def delete(kind, record_id):
    return write(Draft(), None, [Change(kind, uid=saved(kind, record_id)["uid"], delete=True)], Origin.API)


class _FormReader(HTMLParser):
    """Collects what a browser would send from the record's form."""

    def __init__(self):
        super().__init__()
        self.fields, self.inside, self.disabled, self.control = {}, False, False, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.inside = given.get("id") == "record-form"
        if tag == "fieldset":
            self.disabled = "disabled" in given
        if not self.inside or self.disabled:
            return
        if tag == "option" and self.control and ("selected" in given or self.fields[self.control][-1] is None):
            self.fields[self.control][-1] = given["value"]
        if "name" in given and (given.get("type") != "checkbox" or "checked" in given):
            self.control = None if tag == "input" else given["name"]
            self.fields.setdefault(given["name"], []).append(given.get("value") or "" if tag == "input" else None)

    def handle_data(self, text):
        if self.lasttag == "textarea" and self.control:
            self.fields[self.control][-1] = text.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.inside &= tag != "form"
        self.disabled &= tag != "fieldset"
        if tag in ("select", "textarea"):
            self.control = None


def open_form(client, kind, record_id=None, query=""):
    """The fields of a record's editor, or of a new record's, as a browser would post them untouched."""
    url = reverse("record_edit", args=[kind, record_id]) if record_id else reverse("record_new", args=[kind])
    reader = _FormReader()
    reader.feed(client.get(url + query).text)
    return reader.fields


def submit(client, kind, form, /, **typed):
    return client.post(reverse("record_save", args=[kind]), {**form, **typed})


def save_form(client, kind, record_id, /, **typed):
    return submit(client, kind, open_form(client, kind, record_id), **typed)


def with_cards(client, kind, form, **query):
    """The form after adding a trait, and the prefix of each new card's inputs."""
    owner = {"owner": form["_uid"][0], "index": form.get("index", [""])[0]}
    markup, reader = client.get(reverse("trait_cards", args=[kind]), query | owner).text, _FormReader()
    reader.feed(f'<form id="record-form">{markup}</form>')
    keys = re.findall('data-card="(.*?)"', markup)
    return {**form, **reader.fields, "traits": [", ".join(filter(None, form["traits"] + keys))]}, [
        f"{key}-" for key in keys
    ]


def store_sprite(data, user):
    """Returns the hash."""
    png = read_image(data)
    store_uploads([png], user)
    return png.hash
