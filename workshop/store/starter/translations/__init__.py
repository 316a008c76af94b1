"""For a site that began before the starter content had its translations.

`texts.json` holds the texts of the starter that such a site began with, which today's no longer has.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import orjson

from workshop.content.catalogue import Entry
from workshop.content.translating import Passage, source_for
from workshop.specs.text import written_in
from workshop.store.starter import starter_uid


def starter_translations(found: Iterable[Passage]) -> list[tuple[Passage, str]]:
    """Of the missing texts whose source is still the starter's."""
    starter = _starter_entries()
    originals = ((one, starter[one.entry["uid"]]) for one in found if one.entry["uid"] in starter and not one.text)
    return [
        (one, text)
        for one, original in originals
        if source_for(original, one.field, one.language) == one.source
        and (text := written_in(original, one.field, one.language))
    ]


@cache
def _starter_entries() -> dict[str | None, Entry]:
    texts = orjson.loads(Path(__file__).with_name("texts.json").read_bytes())
    return {starter_uid(key): entry for key, entry in texts.items()}
