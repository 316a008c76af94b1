from workshop.draft import versioned_entries
from workshop.kinds import KINDS
from workshop.models import Origin
from workshop.writing import Change, write

PASSWORD = "spinning-top-1"


def saved(kind, record_id):
    """The draft's entry, with its version."""
    [entry] = versioned_entries(KINDS[kind], KINDS[kind].records.filter(id=record_id))
    return entry


def create(kind, record_id, /, **values):
    write(None, [Change(kind, {"id": record_id, **values})], Origin.API)
    return saved(kind, record_id)


def update(kind, record_id, /, **values):
    return write(None, [Change(kind, values, saved(kind, record_id)["uid"])], Origin.API)


def delete(kind, record_id):
    return write(None, [Change(kind, uid=saved(kind, record_id)["uid"], delete=True)], Origin.API)
