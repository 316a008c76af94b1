"""A world in which every text that a person can type tries to be markup, or a formula."""

from tests.site.world import World
from workshop.content.kinds import KINDS
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.writing import Change, write

TAG = "<x-y>"
MARKUP = f"=\"'></script>{TAG}"


def marked_world():
    changes = []
    for key, kind in KINDS.items():
        for entry in Draft().every(key):
            texts = kind.specs.keys() & {"name", "name_zh", "note", "description"}
            values = {name: MARKUP + entry[name] for name in texts}
            if key == "spell":
                values["element_tags"] = [*entry["element_tags"], f"tag:{TAG}"]
            changes.append(Change(key, values, entry["uid"]))
    write(Draft(), None, changes, Origin.API, label=MARKUP)
    return World(MARKUP)
