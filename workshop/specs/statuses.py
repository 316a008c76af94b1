"""Statuses by the names that they have in some content, since a designer may rename any of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext as _

from accounts.folding import fold
from workshop.specs.base import Invalid, not_one_of, quoted
from workshop.specs.enums import StatusType
from workshop.specs.text import title as title_of

NUMBERED = re.compile(r"#([0-9]+)( .*)?")
GAME_LABELS: dict[int, str] = {index: str(label) for index, label in StatusType.choices}
NO_STATUS, *GAME_STATUSES = (
    {"index": index, "id": "", "name_zh": label.split()[0], "name": label.split()[1]}
    for index, label in GAME_LABELS.items()
)


def _spelling(text: str) -> str:
    return " ".join(fold(text).split())


class StatusNames:
    """A status goes by its 「中文 English」 label, either name, its id, or `#` and its index."""

    def __init__(self, statuses: Iterable[Mapping[str, Any]]) -> None:
        self._titles: dict[int, str] = {}
        self._statuses = {status["index"]: status for status in statuses}
        self._holders: dict[str, set[int]] = defaultdict(set)
        for status in [NO_STATUS, *sorted(self._statuses.values(), key=lambda status: status["index"])]:
            label = " ".join(f"{status['name_zh']} {status['name']}".split()) or status["id"]
            self._titles[status["index"]] = label
            for spelling in (label, status["name"], status["name_zh"], status["id"]):
                self._holders[_spelling(spelling)].add(status["index"])
        # A workbook from before a rename holds the game's whole label, and still means the same status.
        for index, label in GAME_LABELS.items():
            self._holders.setdefault(fold(label), {index})
        self.labels = {
            index: label if self._reads_as(label, index) else f"#{index} {label}"
            for index, label in self._titles.items()
        }

    @property
    def file_labels(self) -> dict[int, str]:
        """These keep their meaning after a rename and on another site, and fit in a workbook's dropdown."""
        return {
            index: label if self.labels[index] == GAME_LABELS.get(index) else re.sub('[,"]', "", f"#{index} {label}")
            for index, label in self._titles.items()
        }

    def title(self, index: int) -> str:
        """In the reader's language alone."""
        return title_of(self._statuses[index]) if index in self._statuses else f"#{index}"

    def index_of(self, raw: Any) -> Any:
        """Anything but a name comes back unread."""
        if isinstance(raw, str):
            text = _spelling(raw)
            if numbered := NUMBERED.fullmatch(text):
                return numbered[1]
            if any(map(str.isalpha, text)):
                return self._named(raw, self._holders.get(text, set()))
        return raw

    def _named(self, raw: str, holders: set[int]) -> int:
        if len(holders) == 1:
            return min(holders)
        choices = [f"{index} ({title})" for index, title in self._titles.items()]
        if not holders:
            raise not_one_of(raw, choices)
        message = _("Several statuses are called %(value)s. Give the index of one: %(choices)s.")
        raise Invalid(message % {"value": quoted(raw), "choices": ", ".join(choices)})

    def _reads_as(self, label: str, index: int) -> bool:
        text = _spelling(label)
        return self._holders[text] == {index} and any(map(str.isalpha, text)) and not NUMBERED.fullmatch(text)
