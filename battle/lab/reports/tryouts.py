"""Warns before publishing of battles that the work budget stops."""

import time
from collections.abc import Iterator, Sequence
from itertools import islice

from django.dispatch import receiver
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from battle.lab.studies.tools.fields import affects_fights
from battle.simulator import DEFAULT_MAP, Budget, Gauntlet, Matchup, Roster
from workshop.content.catalogue import Catalogue, Entry
from workshop.content.checks import Finding, trying_out
from workshop.content.diff import RecordChange
from workshop.content.kinds import KINDS
from workshop.content.loadouts import Loadout
from workshop.content.traits import OWNER_KINDS
from workshop.content.uses import with_users
from workshop.specs.base import filled_later
from workshop.specs.text import title_later

MOST_TRIALS = 80
SECONDS_ALLOWED = 1
REFERRING_KINDS = (*OWNER_KINDS, "trait", "build")


@receiver(trying_out)
def stopped_battles(catalogue: Catalogue, changes: Sequence[RecordChange], **signal: object) -> list[Finding]:
    """A few battles of the builds that the changes reach. An ordinary one takes about a millisecond."""
    changes = [change for change in changes if affects_fights(change)]
    if not changes or not catalogue.every("map"):
        return []
    changed_maps = catalogue.find("map", [change.uid for change in changes if change.kind.key == "map"], "uid")
    arena = (changed_maps or catalogue.find("map", [DEFAULT_MAP]) or catalogue.every("map"))[0]["id"]
    findings: dict[str, Finding] = {}
    roster, spent = Roster(catalogue), 0.0
    for build, rival in islice(_trials(catalogue, changes), MOST_TRIALS):
        if build["id"] in findings:
            continue
        started = time.monotonic()
        if not rival or _is_stopped(roster, build, rival, arena):
            fight = Matchup(catalogue, build, rival, arena) if rival else Gauntlet(catalogue, build, map_id=arena)
            for met in fight.run(1, seed=1, threads=1).budgets:
                if met.budget == Budget.WORK:
                    findings[build["id"]] = _warning(build, rival, lazy(met.source.name, str)(catalogue))
        # Capped for each battle, since the first also waits for the simulator to load.
        spent += min(time.monotonic() - started, SECONDS_ALLOWED / 2)
        if spent >= SECONDS_ALLOWED:
            break
    return list(findings.values())


def _is_stopped(roster: Roster, build: Entry, rival: Entry, arena: str) -> bool:
    """A roster packs each build only once, but cannot say what stopped a duel."""
    a, b = (roster.enter(Loadout.of(one)) for one in (build, rival))
    return bool(roster.fight(a, b, 1, 0, arena)["stopped"])


def _warning(build: Entry, rival: Entry | None, cause: StrOrPromise) -> Finding:
    if rival is build:
        message = _("Its duel with itself was too much work and was stopped, undecided. Look at “%(cause)s”.")
    elif rival:
        message = _("Its duel with “%(rival)s” was too much work and was stopped, undecided. Look at “%(cause)s”.")
    else:
        message = _("Its run through the gauntlet was too much work and was stopped. Look at “%(cause)s”.")
    return Finding(KINDS["build"], build, filled_later(message, rival=rival and title_later(rival), cause=cause))


def _trials(catalogue: Catalogue, changes: list[RecordChange]) -> Iterator[tuple[Entry, Entry | None]]:
    """A build and its rival, or None for the waves. A busy build is busiest against itself, so that comes first."""
    builds, reached = catalogue.every("build"), _builds_reached(catalogue, changes)
    yield from zip(reached, reached, strict=True)
    if catalogue.every("wave"):
        waves_changed = any(change.kind.key in ("wave", "enemy") for change in changes)
        yield from ((build, None) for build in (builds if waves_changed else reached))
    yield from ((build, rival) for rival in builds for build in reached if build is not rival)


def _builds_reached(catalogue: Catalogue, changes: list[RecordChange]) -> list[Entry]:
    """Those that use a changed record come first."""
    changed = [(change.kind.key, change.entry[change.kind.ref_key]) for change in changes]
    reached = with_users(catalogue, changed, REFERRING_KINDS)
    builds = catalogue.every("build")
    if {kind for kind, _key in reached} & {"tuning", "map", "resonance"}:
        return sorted(builds, key=lambda build: ("build", build["id"]) not in reached)
    return [build for build in builds if ("build", build["id"]) in reached]
