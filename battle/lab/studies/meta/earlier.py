"""What the last search found, for the next to start from."""

from contextlib import suppress

from battle.models import Job, JobStatus
from workshop.content.catalogue import Library, Missing
from workshop.content.loadout_keys import key_of
from workshop.content.loadouts import Loadout

REPORTS_LOOKED_AT = 20


def last_finds(library: Library, other_than: str = "") -> list[tuple[str, str]]:
    """As guests to gather. Checks of the game `other_than` are passed over, or each would set off another."""
    done = Job.objects.filter(kind__in=("meta", "exploits"), status=JobStatus.DONE).order_by("-pk")
    for result in done.values_list("result", flat=True)[:REPORTS_LOOKED_AT]:
        if result and result.get("game") != other_than:
            roots = []
            for stored in result["finds"]:
                with suppress(Missing):
                    roots.append(("build", key_of(Loadout.from_stored(library, stored))))
            return roots
    return []
