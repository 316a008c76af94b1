"""The goal of evening out chosen builds: measure, model, solve for the smallest change, and measure again."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.utils.translation import gettext as _

from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import BadSetting, every_build, existing
from battle.lab.studies.tools.fields import DUEL_KINDS, Varied
from battle.lab.studies.tools.ownership import records_of_maps
from battle.lab.studies.tools.peers import peer_groups
from battle.lab.studies.tools.sampling import Series, extend
from battle.lab.studies.tuning.levers import SHARED_BY_ALL, Lever, levers_for, moves_unasked, numbers_in, released_value
from battle.lab.studies.tuning.patterns import check_patterns, movable
from battle.lab.studies.tuning.program import CheapestChange
from battle.lab.studies.tuning.proposal import edits_for, proposed
from battle.lab.studies.tuning.settings import TuneSettings
from battle.lab.studies.tuning.slopes import Probes, Values
from battle.lab.studies.tuning.standings import Floats, Standings
from workshop.content.catalogue import Catalogue, Library
from workshop.store.releases.current import released_catalogue

MOST_STEPS = 9
PATIENCE = 3
"""Steps in a row that may bring nothing better."""
SCREENING_DUELS = 80
PROBING_DUELS = 400
LEVERS_A_BUILD = 4
FAR = 0.3
"""In positions. After a longer move the slopes are measured again."""
ODD = 0.25
BUILDS_IN_A_REASON = 3


def prepare_evening(study: TuneSettings, library: Library) -> Content:
    if not study.builds:
        study.builds, *others = peer_groups(library, every_build(library, "builds"))
        if others and len(study.builds) < 2:
            raise BadSetting("builds", _("No two builds share a starting rating. Choose which to even out."))
    frozen = library.gather(*existing(library, "build", study.builds, "builds"), *study.chosen_maps(library))
    if len(study.builds) < 2:
        raise BadSetting("builds", _("Evening out takes at least two builds."))
    uids = {kind: [entry["uid"] for entry in frozen.every(kind)] for kind in DUEL_KINDS if kind != "build"}
    release = released_catalogue()
    content = Content(frozen, Catalogue({kind: release.find(kind, wanted, "uid") for kind, wanted in uids.items()}))
    check_patterns(library, _offered(study, content), study.vary, study.lock)
    return content


def even_out(study: TuneSettings, content: Content) -> Run[Result]:
    return _Evening(study, content).run()


def _offered(study: TuneSettings, content: Content) -> list[Varied]:
    def is_edited(varied: Varied) -> bool:
        return varied.kind.key not in SHARED_BY_ALL and released_value(varied, content.baseline) is not None

    numbers, of_maps = numbers_in(content.draft), records_of_maps(content.draft)
    own = [varied for varied in numbers if (varied.kind.key, varied.entry["id"]) not in of_maps]
    return numbers if study.vary else [varied for varied in own if moves_unasked(varied) or is_edited(varied)]


@dataclass
class _Trial:
    values: Values
    standings: Standings
    slopes: dict[Lever, Floats]
    """Those that chose the values."""
    confirmation: Standings | None = None

    @cached_property
    def model(self) -> tuple[Floats, Floats]:
        return self.standings.model()

    @property
    def room(self) -> float:
        return float(self.standings.room.min())


class _Evening:
    def __init__(self, study: TuneSettings, content: Content) -> None:
        self.study, self.content = study, content
        low, high = study.band
        self.half_band = min(0.5 - low, high - 0.5)
        self.noise = min(max(self.half_band / 11, 0.003), 0.02)
        """The standard error of a score that has all its duels."""
        self.duels = math.ceil(0.25 / self.noise**2)
        self.slopes: dict[Lever, Floats] = {}
        self.trials: list[_Trial] = []
        self.so_far: Result | None = None
        self.later = self.duels * len(study.builds) * 3

    def run(self) -> Run[Result]:
        first = yield from self._try({})
        is_even = first.room >= 0 and (yield from self._holds_up(first, 0))
        best = first if is_even else (yield from self._search(first))
        before = after = best.confirmation or (yield from self._confirm(best.values, "last confirmation"))
        if best.values:
            before = self._standings({}, "before")
            yield from extend(before.targets(self.duels // 2), self.so_far, 0)
        return self._report(best, before, after, after.are_in_band)

    def _holds_up(self, trial: _Trial, margin: float) -> Run[bool]:
        """A confirmation that fails guides the search from then on, and so is never the one reported."""
        standings = yield from self._confirm(trial.values, f"confirmation {len(self.trials)}")
        if standings.room.min() >= margin:
            trial.confirmation = standings
        else:
            trial.standings = standings
        return trial.confirmation is not None

    def _search(self, first: _Trial) -> Run[_Trial]:
        best = latest = first
        self.so_far = self._report(first, first.standings, first.standings, None)
        fields = movable(_offered(self.study, self.content), self.study.vary, self.study.lock)
        levers, probed_at = levers_for(fields, self.content, self.study.builds), None
        for step in range(MOST_STEPS):
            if probed_at is None or _distance(probed_at, latest.values) > FAR:
                yield from self._probe(levers, latest.values)
                probed_at = latest.values
            elif step:
                self._learn(self.trials[-2], latest)
            values = self._plan(latest, step)
            if values == latest.values:
                break
            latest = yield from self._try(values)
            if latest.room >= self._margin(3) and (yield from self._holds_up(latest, self._margin(2))):
                return latest
            best = min(best, latest, key=self._fault)
            self.so_far = self._report(best, first.standings, best.standings, None)
            if not any(trial is best for trial in self.trials[-PATIENCE - 1 :]):
                break
        return best

    @property
    def _excess(self) -> Floats:
        """Each build's, before any change."""
        return self.trials[0].model[0]

    def _margin(self, errors: float) -> float:
        """That many standard errors inside the band, so that a judge on other seeds agrees."""
        return errors * min(self.noise, self.half_band / 11)

    def _fault(self, trial: _Trial) -> float:
        """Each changed number has to earn more than luck could."""
        misses = np.maximum(self._margin(3) - trial.standings.room, 0)
        return float(misses.sum()) + self.noise * len(trial.values) * (trial.room < 0)

    def _fight(self, targets: list[tuple[Series, int]]) -> Run[None]:
        self.later = max(self.later - sum(duels - one.duels for one, duels in targets), self._duels_to_confirm)
        yield from extend(targets, self.so_far, self.later)

    @property
    def _duels_to_confirm(self) -> int:
        return self.duels * len(self.study.builds) * 3 // 4

    def _standings(self, values: Values, purpose: str) -> Standings:
        return Standings(self.study, edits_for((lever.varied, value) for lever, value in values.items()), purpose)

    def _try(self, values: Values) -> Run[_Trial]:
        """A quick look, and a long one only if the values may do."""
        trial = _Trial(values, self._standings(values, f"step {len(self.trials)}"), self.slopes)
        yield from self._fight(trial.standings.targets(self.duels // 5))
        if trial.room > -self.noise * 4:
            yield from self._fight(trial.standings.targets(self.duels))
        self.trials.append(trial)
        return trial

    def _confirm(self, values: Values, purpose: str) -> Run[Standings]:
        standings = self._standings(values, purpose)
        yield from extend(standings.targets(self.duels), self.so_far, self._duels_to_confirm // 3)
        if not values and abs(standings.room.min()) < self.noise * 1.5:
            # Whether anything needs to change at all should not hang on luck.
            yield from extend(standings.targets(self.duels * 3), self.so_far, self._duels_to_confirm // 3)
        return standings

    def _probe(self, levers: list[Lever], values: Values) -> Run[None]:
        """The first time, a glance at every lever picks those that are worth a proper look."""
        if self.slopes:
            levers = list(self.slopes)
        elif len(levers) > LEVERS_A_BUILD * len(self.study.builds):
            glance = Probes(self.study, levers, values, "screening")
            yield from self._fight(glance.targets(SCREENING_DUELS))
            levers = self._promising(glance.slopes())
        probes = Probes(self.study, levers, values, f"slopes {len(self.trials)}")
        yield from self._fight(probes.targets(PROBING_DUELS))
        self.slopes = {lever: self.slopes[lever] for lever in values} | probes.slopes()

    def _learn(self, earlier: _Trial, latest: _Trial) -> None:
        """Scales the slopes of the levers that moved, by how far their effects were misjudged."""
        moves = {one: one.position_in(latest.values) - one.position_in(earlier.values) for one in self.slopes}
        effects = {lever: self.slopes[lever] * move for lever, move in moves.items()}
        surprise = latest.model[0] - earlier.model[0] - sum(effects.values())
        surprise -= np.median(surprise)
        weight = sum(effect**2 for effect in effects.values()) + (self.noise * 4) ** 2
        scales = {lever: np.clip(1 + surprise * effect / weight, 0.4, 2) for lever, effect in effects.items()}
        self.slopes = {lever: self.slopes[lever] * scale for lever, scale in scales.items()}

    def _promising(self, slopes: dict[Lever, Floats]) -> list[Lever]:
        """For each build, those that move it most for their price: of all, of its own, and of those far from home."""
        chosen: set[Lever] = set()
        for place in range(len(self.study.builds)):
            worth = {lever: abs(slope[place]) / lever.price for lever, slope in slopes.items() if slope[place]}
            ranked = sorted(worth, key=worth.__getitem__, reverse=True)
            chosen.update(ranked[: LEVERS_A_BUILD - 1], [one for one in ranked if one.users == [place]][:2])
            odd = [lever for lever in ranked if lever.home * slopes[lever][place] * self._excess[place] < 0]
            chosen.update(sorted(odd, key=lambda lever: -abs(lever.home) * worth[lever])[:2])
        return [lever for lever in slopes if lever in chosen]

    def _plan(self, latest: _Trial, step: int) -> Values:
        low, high = self.study.band
        excess, response = latest.model
        return CheapestChange(
            latest.values,
            self.slopes,
            excess,
            response,
            aim=(low + self._margin(7), high - self._margin(7)),
            safe=(low + self._margin(4.2), high - self._margin(4.2)),
            most_changes=self.study.most_changes or max(8, len(self.study.builds) * 2 // 3),
            reach=1.2 * 0.75**step,
            caution=0.25 * step if latest.room > -self.half_band else 0.05 * step,
        ).solve()

    def _report(self, trial: _Trial, before: Standings, after: Standings, reached: bool | None) -> Result:
        effects = {lever: trial.slopes[lever] * lever.position(value) for lever, value in trial.values.items()}
        changes = [
            proposed(lever.varied, trial.values[lever], self._reason(lever, trial, effects, before))
            for lever in sorted(effects, key=lambda lever: -np.abs(effects[lever]).max())
        ]
        return {"changes": changes, "reached": reached, "before": before.report(), "after": after.report()}

    def _reason(self, lever: Lever, trial: _Trial, effects: dict[Lever, Floats], before: Standings) -> list[Result]:
        own, scores, room = effects[lever], before.scores, before.room
        others = sum(effects.values()) - own
        purposes, side_effects = [], []
        for place in sorted(np.flatnonzero(own).tolist(), key=lambda place: -abs(own[place])):
            build, gains = self.study.builds[place], own[place] > 0
            if gains == (scores[place] < 0.5) and room[place] < 0 and own[place] * self._excess[place] <= 0:
                score = float(scores[place])
                purposes.append({"why": "too_weak" if gains else "too_strong", "build": build, "score": score})
            elif own[place] * others[place] < 0 and abs(own[place]) < abs(others[place]) * 2:
                side_effects.append({"why": "gives_back" if gains else "takes_back", "build": build})
            else:
                side_effects.append({"why": "strengthens" if gains else "weakens", "build": build})
        clauses = (purposes + side_effects)[:BUILDS_IN_A_REASON]
        if lever.released is not None:
            clauses.append({"why": "edited", "value": lever.spec.shown(lever.released)})
        elif abs(lever.home) > ODD and lever.home * lever.position(trial.values[lever]) > 0:
            clauses.append({"why": "above_peers" if lever.home < 0 else "below_peers"})
        return clauses


def _distance(one: Values, other: Values) -> float:
    return max((abs(lever.position_in(one) - lever.position_in(other)) for lever in {*one, *other}), default=0)
