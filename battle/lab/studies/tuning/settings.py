"""What the designer asks of Tune, whatever the goal."""

from abc import ABC
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import BeforeValidator, Field

from battle.lab.studies.base import BuildIds, Study, bounded, read_share
from battle.lab.studies.searching.study import Effort, Level
from battle.lab.studies.tuning.patterns import Pattern
from workshop.specs import Invalid
from workshop.specs.numbers import read_whole

MOST_PATTERNS = 200
USUAL_BAND = [0.45, 0.55]


def _read_patterns(raw: Any) -> Any:
    if isinstance(raw, list) and len(raw) > MOST_PATTERNS:
        raise Invalid(_("Choose at most %(count)d.") % {"count": MOST_PATTERNS})
    return list(dict.fromkeys(str(Pattern.read(text)) for text in raw)) if isinstance(raw, list) else raw


def _read_band(raw: Any) -> list[float]:
    if not isinstance(raw, list | tuple) or len(raw) != 2:
        raise Invalid(_("Give the lowest score and the highest."))
    low, high = (read_share(end, 0, 1) for end in raw)
    if not low < 0.5 < high:
        raise Invalid(_("The builds' scores always average a half, so the band must start below that and end above."))
    return [low, high]


Patterns = Annotated[list[str], BeforeValidator(_read_patterns)]


def unused_settings(*, meta: bool) -> tuple[str, ...]:
    """Those that belong to the other goal."""
    return ("builds", "band") if meta else ("level", "effort")


class TuneSettings(Study, ABC):
    meta: bool = Field(
        default=False, description="Open up the players' meta: takes level and effort, and no builds or band."
    )
    level: Level = 999
    effort: Effort = 1
    builds: BuildIds = Field(default=[], description="Empty means the most builds that share a starting rating.")
    band: Annotated[list[float], BeforeValidator(_read_band)] = Field(
        default=USUAL_BAND, min_length=2, max_length=2, description="The lowest and the highest score to allow."
    )
    vary: Patterns = Field(
        default=[], description="KIND.ID.FIELD or tuning.FIELD, with * for any. Empty means the builds' own numbers."
    )
    lock: Patterns = Field(default=[], description="Like `vary`. These never move.")
    most_changes: Annotated[int, bounded(read_whole, 1, 200)] | None = Field(
        default=None,
        description="How many may change. Empty means 8, or two for every three builds if more; any with meta.",
    )
