"""What each trait did in a preview's fights, and why one did nothing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django_stubs_ext import StrOrPromise

from battle.previews.figures import TONES, Report
from battle.previews.memory import remembered
from battle.previews.needs import DECK, GUN, SHOTS, needs_of, steps_of
from battle.previews.notation import percent
from battle.previews.staging import Staging
from battle.previews.subjects import VIEW_LABELS
from battle.previews.trials import meets
from battle.simulator import A, B, Results, Source, TraitTally
from battle.simulator.traits import can_act
from workshop.content.catalogue import Entry
from workshop.content.trait_words import event_words, trait_sentence
from workshop.content.traits import is_passive
from workshop.specs import Invalid
from workshop.specs.base import local_digits
from workshop.specs.enums import Stacking, TraitEffect, TraitEvent, TraitTarget
from workshop.specs.formulas import STACKS, Op
from workshop.specs.text import title

OTHERS_SHOWN = 16
OWNER_SIDES = {"enemy": (B,), "map": (A, B), "status": (A, B)}
TRIES = {"duels": 100, "gauntlet": 6}
"""How many fights of another tab are run to see whether a trait acts there."""
TRY_SECONDS = 0.2
WATCHED = (TraitEvent.ALWAYS, TraitEvent.INTERVAL)
"""These have no event to wait for."""
MEASURES = {
    TraitEffect.DAMAGE: ("dealt",),
    TraitEffect.CAST: ("dealt",),
    TraitEffect.HEAL: ("healed",),
    TraitEffect.SHIELD: ("shielded", "prevented"),
    TraitEffect.AMPLIFY: ("dealt", "prevented"),
}


@dataclass
class TraitRow:
    name: str
    sentence: str
    tone: str
    whose: str = ""
    fired: str = ""
    """Empty for a passive one."""
    amounts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_idle: bool = False
    elsewhere: tuple[str, StrOrPromise] | None = None
    """The key and label of a tab under which it does act."""


def trait_report(staging: Staging, results: Results) -> Report:
    """The traits that are being edited, and the others in the same fights."""
    sides, catalogue = OWNER_SIDES.get(staging.subject.kind, (A,)), staging.now.catalogue
    own = [_own_row(staging, results, trait, sides) for trait in staging.subject.own_traits]
    told = {Source(side, "trait", trait["id"]) for trait in staging.subject.own_traits for side in sides}
    builds, others = staging.now.builds, []
    names = [*map(title, builds), _("Enemies") if staging.now.wave_ids else _("Dummy")]
    for source, tally in sorted(results.traits.items(), key=lambda pair: (pair[0].side, -pair[1].fired)):
        # The gauntlet holds enemies that no run meets, and few of a top's events come against the dummy.
        if source not in told and (tally.events or len(builds) == 2 or (source.side == A and staging.now.wave_ids)):
            trait = catalogue.entry("trait", source.id)
            others.append(row := TraitRow(title(trait), trait_sentence(catalogue, trait), TONES[source.side]))
            row.whose = names[source.side]
            _fill(row, trait, tally, len(results))
    return {"own_traits": own, "other_traits": others[:OTHERS_SHOWN], "untold_traits": len(others[OTHERS_SHOWN:])}


def _tally_of(results: Results, trait: Entry, sides: Sequence[int]) -> TraitTally | None:
    found = [tally for side in sides if (tally := results.traits.get(Source(side, "trait", trait["id"])))]
    return TraitTally(*map(sum, zip(*found, strict=True))) if found else None


def _has_acted(trait: Entry, tally: TraitTally | None) -> bool:
    """A free cast may do no damage, and a shield below 0 adds none, though both act."""
    measures = MEASURES.get(trait["effect"], ())
    shows = measures and trait["effect"] not in (TraitEffect.CAST, TraitEffect.SHIELD)
    return bool(tally and (any(getattr(tally, name) for name in measures) if shows else tally.fired))


def _own_row(staging: Staging, results: Results, trait: Entry, sides: Sequence[int]) -> TraitRow:
    library, tally = staging.subject.typed_library, _tally_of(results, trait, sides)
    row = TraitRow(title(trait), trait_sentence(library, trait), TONES[sides[0]] if len(sides) == 1 else "")
    if is_passive(trait) and staging.subject.kind != "status":
        row.notes.append(_("Always on, as part of the stats."))
    elif not can_act(library, trait):
        row.fired, row.is_idle, row.notes = "0", True, [_("Its spell is not an ACTION spell.")]
    elif tally is None or (not tally.events and trait["event"] in (*WATCHED, TraitEvent.START)):
        row.fired, row.is_idle, row.notes = "0", True, [_absence(staging)]
    else:
        _fill(row, trait, tally, len(results))
        if tally.fired and staging.subject.kind == "map" and len(staging.now.build_ids) > 1:
            row.amounts.append(_("both tops together"))
    row.notes += _hints(staging, results, trait, tally)
    if row.is_idle:
        row.elsewhere = _tab_where_it_acts(staging, trait, sides)
    return row


def _absence(staging: Staging) -> str:
    if staging.subject.kind == "status":
        return _("Never fired: nobody got this status.")
    return _("Never fired: its owner took no part in these fights.")


def _mean(total: float, fights: int) -> str:
    """To three digits, so that what is rare does not read as 0."""
    return np.format_float_positional(total / fights, 3, fractional=False, trim="-")


def _fill(row: TraitRow, trait: Entry, tally: TraitTally, fights: int) -> None:
    row.fired, row.is_idle = _mean(tally.fired, fights), not _has_acted(trait, tally)
    if not tally.fired:
        row.notes.append(_why_never(trait, tally))
        return
    forms = {
        "dealt": _("added %(hp)s damage") if trait["effect"] == TraitEffect.AMPLIFY else _("dealt %(hp)s damage"),
        "healed": _("healed %(hp)s HP"),
        "shielded": _("gave %(hp)s shield"),
        "prevented": _("prevented %(hp)s damage"),
    }
    amounts = {name: getattr(tally, name) for name in MEASURES.get(trait["effect"], ())}
    row.amounts = [forms[name] % {"hp": _mean(total, fights)} for name, total in amounts.items() if total]
    if row.is_idle and trait["effect"] == TraitEffect.HEAL:
        row.notes.append(_("It healed nothing: no HP was missing, or its value was not above 0."))
    elif row.is_idle:
        row.notes.append(_("It fired, but changed no damage."))
    if shares := list(_stops(trait, tally)):
        row.notes.append(_("Held back by %(causes)s.") % {"causes": pgettext("list", ", ").join(shares)})


def _why_never(trait: Entry, tally: TraitTally) -> str:
    """The furthest that it ever got."""
    if tally.over_budget:
        return _("Never fired: it met a budget each time.")
    if tally.no_target and trait["effect"] == TraitEffect.CAST:
        return _("Never fired: it had no target, or its owner could not cast.")
    if tally.no_target:
        return _("Never fired: it had no target.")
    if tally.unlucky:
        return _("Never fired: its chance of %(chance)s never came up.") % {
            "chance": local_digits(f"{trait['chance'] * 100:g}%")
        }
    if tally.unmet:
        return _("Never fired: its condition never held.")
    if trait["event"] in (*WATCHED, TraitEvent.START):
        return _("Never fired: its owner took no part in these fights.")
    return _("Never fired: its event, “%(event)s”, never happened.") % {"event": event_words(trait)}


def _stops(trait: Entry, tally: TraitTally) -> Iterator[str]:
    """As shares of its events. A watched trait counts looks instead, which say nothing."""
    causes = {
        _("its condition (%(share)s)"): tally.unmet,
        _("chance (%(share)s)"): tally.unlucky,
        _("its cooldown (%(share)s)"): tally.cooling,
        _("having no uses left (%(share)s)"): tally.used_up,
        _("having no target (%(share)s)"): tally.no_target,
        _("a budget (%(share)s)"): tally.over_budget,
    }
    for form, count in causes.items():
        if trait["event"] not in WATCHED and count / tally.events >= 0.005:
            yield form % {"share": percent(count / tally.events, 0)}


def _hints(staging: Staging, results: Results, trait: Entry, tally: TraitTally | None) -> Iterator[str]:
    """What these fights lack that the trait needs."""
    library, needs = staging.subject.typed_library, needs_of([trait])
    lacks = {
        GUN: _("“%(name)s” has no gun."),
        SHOTS: _("“%(name)s” fires no shots."),
        DECK: _("“%(name)s” has no deck."),
    }
    for wanted, holders in zip(needs, staging.owners_and_foes, strict=True):
        for need, form in lacks.items():
            if need in wanted and holders and not any(meets(staging.now.catalogue, one, need) for one in holders):
                yield form % {"name": title(holders[0])}
    is_unhurt = staging.options.view == "dummy" and staging.options.hp == 100
    if is_unhurt and trait["effect"] == TraitEffect.HEAL and tally and tally.fired and not tally.healed:
        yield _("Lower “Own HP” to leave it something to heal.")
    if not tally or tally.fired:
        return
    if tally.no_target and trait["target"] == TraitTarget.NEXT:
        yield _("It needs a second enemy.")
    if not tally.unmet or STACKS.isdisjoint(steps := steps_of(trait)):
        return
    status = library.entry("status", trait["status"], "index")
    most = 1 if status["stacking"] == Stacking.REFRESH else status["max_stacks"]
    if not any((source.kind, source.id) == ("status", status["id"]) for source in results.sources):
        yield _("Nothing in these fights puts on “%(status)s”.") % {"status": title(status)}
    elif any(op == Op.NUMBER and number > most for op, number in steps):
        yield _("“%(status)s” stacks only to %(most)d.") % {"status": title(status), "most": most}


def _tab_where_it_acts(staging: Staging, trait: Entry, sides: Sequence[int]) -> tuple[str, StrOrPromise] | None:
    for view in TRIES:
        # There may be no waves.
        with suppress(Invalid):
            is_offered = view != staging.options.view and view in staging.subject.views
            if is_offered and _has_acted(trait, _tally_of(_tried_under(staging, view), trait, sides)):
                return view, VIEW_LABELS[view]
    return None


def _tried_under(staging: Staging, view: str) -> Results:
    scene, seed, count = staging.under(view), staging.options.seed, TRIES[view]
    fight = scene.matchup if view == "duels" else scene.gauntlet
    return remembered(
        f"tried:{scene.fingerprint}:{seed}", count, lambda: fight().run(count, seed, threads=1, seconds=TRY_SECONDS)
    )
