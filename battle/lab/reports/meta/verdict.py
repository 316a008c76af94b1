"""The meta's answer in a sentence. It needs only the result, so the lab's front page can give it too."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from battle.lab.jobs.rounds import Result
from battle.lab.studies.meta.exploits import EXPLOIT
from battle.lab.studies.searching.settling import FEWEST_BUILDS, MOST_SHARE
from workshop.content.loadouts import PART_SLOTS


@dataclass(frozen=True)
class MetaVerdict:
    is_broken: bool
    has_few_builds: bool
    staples: list[str]
    """The items that are in everything."""
    is_settled: bool

    @classmethod
    def of(cls, result: Result) -> "MetaVerdict":
        return cls(
            bool(result["house"]) and result["house"]["counter"]["score"] > EXPLOIT,
            result["effective_builds"] < FEWEST_BUILDS,
            _staples(result["items"]),
            result["settled"],
        )

    @property
    def tone(self) -> str:
        if self.is_broken:
            return "error"
        return "warning" if self.has_few_builds or self.staples or not self.is_settled else "success"

    @property
    def words(self) -> str:
        if self.is_broken:
            return _("Yes. Players can make a build that is far stronger than yours.")
        if self.has_few_builds:
            return _("Partly. Only a few builds are worth playing.")
        if self.staples:
            return _("Partly. Some items are in nearly every strong build.")
        return _("No. This search found no way to.") if self.is_settled else _("It is too early to say.")


def _staples(items: Result) -> list[str]:
    """A part that is the only one of its kind is nobody's choice."""
    kinds = {name: name.partition(".")[0] for name in items}
    counts = Counter(kinds.values())
    chosen = [name for name, kind in kinds.items() if counts[kind] > 1 or kind not in PART_SLOTS]
    return [name for name in chosen if items[name]["share"] > MOST_SHARE]
