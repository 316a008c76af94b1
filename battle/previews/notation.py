"""How scores and their intervals are written."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from battle.simulator.scores import Estimate
from workshop.specs.base import local_digits


def percent(share: float, digits: int = 1) -> str:
    return local_digits(f"{share:.{digits}%}")


def signed(value: float, digits: int = 1) -> str:
    return local_digits(f"{value:+z.{digits}f}").replace("-", "−")


def points(change: float) -> str:
    return signed(change * 100)


def _ends(estimate: Estimate | Mapping[str, float]) -> tuple[float, float]:
    """A stored report holds its estimates as plain data."""
    return (estimate.low, estimate.high) if isinstance(estimate, Estimate) else (estimate["low"], estimate["high"])


def bounds(share: Estimate | Mapping[str, float], digits: int = 1) -> str:
    """Both ends of an interval. One that is near 0 or 100% is lopsided, so a ± would misstate it."""
    low, high = _ends(share)
    return local_digits(f"{100 * low:.{digits}f}–{high:.{digits}%}")


def change_bounds(change: Estimate | Mapping[str, float], scale: int = 100) -> str:
    """Both ends of a change's interval; by default that of a share, in points."""
    low, high = (signed(scale * end) for end in _ends(change))
    return _("%(low)s to %(high)s") % {"low": low, "high": high}
