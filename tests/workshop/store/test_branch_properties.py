"""Random work over several branches. Each step is checked against what the steps before it acknowledged."""

import random

import pytest

from workshop.content.catalogue import Catalogue
from workshop.content.diff import compare
from workshop.content.kinds import KINDS, rivals_of
from workshop.models import Origin, Release
from workshop.specs import Invalid
from workshop.store.branches.merging import MergePlan, Winner, changes_of_branch, merge_branch
from workshop.store.branches.moving import move_to_branch, plan_move
from workshop.store.branches.names import create_branch, open_branches
from workshop.store.draft import Draft
from workshop.store.history.restoring import reversal_of, undo
from workshop.store.opening import open_draft
from workshop.store.releases.current import catalogue_of, released_catalogue
from workshop.store.releases.publishing import candidate, publish, roll_back
from workshop.store.writing import Change, Refused, write

GAME = [
    Change("tuning", {"id": "tuning"}),
    Change("map", {"id": "default_arena"}),
    *(Change(spec.target, {"id": spec.default}) for spec in KINDS["build"].references if isinstance(spec.default, str)),
    *(Change("status", {"id": f"s{number}", "index": number}) for number in (1, 2)),
    *(
        Change(kind, {"id": f"{kind[0]}{number}"})
        for kind in ("spell", "weapon", "build", "enemy", "trait")
        for number in (1, 2)
    ),
]
PLAYED = ("spell", "weapon", "build", "status", "map", "enemy", "wave", "trait")
NAMES = ("a", "B", "b", "c")


def by_uid(draft):
    """Every record as it is stored, references as uids."""
    return {found.uid: found.values for kind in KINDS.values() for found in draft.stored(kind)}


def assert_whole(catalogue):
    catalogue.gather(whole=KINDS)  # Raises for a reference that dangles.
    for key in KINDS:
        ids = [entry["id"].lower() for rival in rivals_of(key) for entry in catalogue.every(rival.key)]
        assert len(ids) == len(set(ids))
    indexes = [status["index"] for status in catalogue.every("status")]
    assert len(indexes) == len(set(indexes))


def outcomes(changes):
    return {change.uid: change.after for change in changes}


def assert_sound(draft):
    assert_whole(catalogue := draft.catalogue())
    for key, kind in KINDS.items():
        stored = draft.with_public_keys(kind, draft.select(kind, list(kind.stored_specs)))
        assert Catalogue({key: stored}).every(key) == catalogue.every(key)
        assert draft.ids(kind) == sorted((entry["id"] for entry in stored), key=str.lower)
    newest = {str(revision.record_uid): revision for revision in draft.revisions.order_by("version")}
    assert {uid: last.values for uid, last in newest.items() if last.action != "delete"} == by_uid(draft)


class Studio:
    def __init__(self, seed):
        self.random, self.serial = random.Random(seed), 0
        self.notes = {}
        """By branch, the last name that it gave each record. Nothing else ever writes that name."""

    def anywhere(self):
        return open_draft(self.random.choice([None, *open_branches().order_by("pk").values_list("name", flat=True)]))

    def pick(self, draft, kind, field="id"):
        return self.random.choice([entry[field] for entry in draft.every(kind)] or [None])

    def values(self, draft, kind):
        choose, self.serial = self.random.choice, self.serial + 1
        options = [{"name": f"name {self.serial}"}, {"name_zh": f"名 {self.serial}"}, {"id": choose(NAMES)}]
        deck = [choose([None, self.pick(draft, "spell")]) for _slot in range(3)]
        cells = [
            {"grid_x": x, "grid_y": 0, "item": choose(["Obstacle", "SpeedBoost"])}
            for x in self.random.sample(range(4), 2)
        ]
        options += [{"traits": [self.pick(draft, "trait")]}] * ("traits" in KINDS[kind].specs)
        options += {
            "spell": [{"status": self.pick(draft, "status", "index") or 0}] * 2,
            "trait": [{"status": self.pick(draft, "status", "index") or 0}, {"spell_id": self.pick(draft, "spell")}]
            * 2,
            "build": [{"deck": deck}, {"weapon_id": self.pick(draft, "weapon")}] * 2
            + [{"is_test": choose([True, False])}],
            "status": [{"index": choose([1, 2, 3, 4])}],
            "map": [{"placements": cells}] * 3,
            "enemy": [{"weapon_id": self.pick(draft, "weapon")}],
            "wave": [
                {"boss_id": self.pick(draft, "enemy")},
                {"groups": [{"enemy": self.pick(draft, "enemy"), "count": 1, "interval": 1}]},
            ],
        }.get(kind, [])
        return choose(options)

    def edit(self):
        draft, kind = self.anywhere(), self.random.choice(PLAYED)
        uid, values = self.pick(draft, kind, "uid"), self.values(draft, kind)
        if uid is None or self.random.random() < 0.2:
            own = {"index": self.random.choice([3, 4, 5])} if kind == "status" else {}
            change = Change(kind, {"id": self.random.choice(NAMES), **own, **values})
        else:
            change = Change(kind, values, uid, delete=self.random.random() < 0.25)
        others = None if draft.branch is None else by_uid(Draft())
        try:
            [result] = write(draft, None, [change], Origin.API).outcomes
        except Refused:
            return
        assert others in (None, by_uid(Draft())), "a branch wrote to the draft"
        if draft.branch and change.delete:
            self.notes[draft.branch.name].pop(result.uid, None)
        elif draft.branch and "name" in values:
            self.notes[draft.branch.name][result.uid] = values["name"]

    def start(self):
        if len(self.notes) < 3:
            self.serial += 1
            self.notes[create_branch(Draft(), None, f"branch{self.serial}").name] = {}

    def undo(self):
        draft = self.anywhere()
        own = draft.own_batches if draft.branch else draft.batches
        if batches := list(own.exclude(origin__in=[Origin.DRAFT, Origin.STARTER]).order_by("-pk")[:4]):
            batch = self.random.choice(batches)
            if undo(None, batch, reversal_of(draft, None, batch)) and draft.branch:
                for uid in batch.revisions.values_list("record_uid", flat=True):
                    self.notes[draft.branch.name].pop(str(uid), None)

    def merge(self):
        if (branch := self.anywhere()).branch is None:
            return
        before, shown, review = by_uid(Draft()), by_uid(branch), changes_of_branch(branch)
        clashes = MergePlan(branch).clashes
        held_up = {
            str(record.uid)
            for record in branch.branch.records.all()
            if record.blocked or (record.base and str(record.uid) not in before)
        }
        if clashes:
            with pytest.raises(Refused):
                merge_branch(branch, None)
            assert by_uid(Draft()) == before
        prefer = self.random.choice(list(Winner))
        stuck = {clash.key: Winner.DRAFT for clash in MergePlan(branch, prefer).clashes if clash.winner is None}
        batch = merge_branch(branch, None, prefer, stuck)
        after, contested = by_uid(Draft()), {clash.uid for clash in clashes}
        for uid, name in self.notes.pop(branch.branch.name).items():
            assert (prefer is Winner.DRAFT and uid in contested) or after[uid]["name"] == name
        if not clashes:
            # What the branch showed, apart from what the draft had been holding up.
            assert {uid: values for uid, values in after.items() if uid not in held_up} == {
                uid: values for uid, values in shown.items() if uid not in held_up
            }
            assert {uid for uid in after.keys() | before.keys() if after.get(uid) != before.get(uid)} <= {
                *(change.uid for change in review),
                *held_up,
            }
        if batch and self.random.random() < 0.3:
            undo(None, batch, reversal_of(Draft(), None, batch))
            assert by_uid(Draft()) == before

    def some(self, changes):
        uids = sorted(changes, key=lambda change: (change.kind.key, change.entry["id"], change.after is None))
        return {change.uid for change in uids if self.random.random() < 0.4}

    def release_some(self):
        before, previous, waiting = by_uid(Draft()), released_catalogue(), candidate(Draft()).changes
        review = candidate(Draft(), ticked := self.some(waiting))
        assert_whole(review.catalogue)
        shown = outcomes(review.changes)
        assert shown.keys() == ticked | {each.change.uid for each in review.brought}
        assert shown.items() <= outcomes(waiting).items()
        if review.blockers:
            return
        shipped = catalogue_of(publish(Draft(), None, "", shipped=review))
        assert outcomes(compare(previous, shipped)) == shown
        assert not any(build["is_test"] for build in shipped.every("build"))
        assert by_uid(Draft()) == before
        rest = {uid: after for uid, after in outcomes(waiting).items() if uid not in shown}
        assert outcomes(candidate(Draft()).changes) == rest

    def roll_back(self):
        target = self.random.choice(list(Release.objects.order_by("number")))
        try:
            roll_back(Draft(), None, target, draft_too=self.random.random() < 0.7)
        except (Invalid, Refused):
            return
        assert released_catalogue().digest == catalogue_of(target).digest

    def move(self):
        name = self.random.choice([*self.notes, "moved"])
        moving = outcomes(plan_move(Draft(), uids := self.some(candidate(Draft()).changes)).changes)
        before, shown = by_uid(Draft()), by_uid(open_draft(name if name in self.notes else None))
        try:
            move_to_branch(Draft(), None, uids, name)
        except (Invalid, Refused):
            assert by_uid(Draft()) == before
            return
        self.notes.setdefault(name, {})
        held = by_uid(open_draft(name))
        assert {uid: held.get(uid) for uid in moving} == {uid: shown.get(uid) for uid in moving}
        assert not moving.keys() & outcomes(candidate(Draft()).changes).keys()

    def check(self):
        assert_sound(Draft())
        for name, notes in self.notes.items():
            assert_sound(branch := open_draft(name))
            held = by_uid(branch)
            assert {uid: held[uid]["name"] for uid in notes} == notes


@pytest.mark.parametrize("seed", range(3))
def test_nothing_dangles_no_edit_is_lost_and_a_release_is_its_review(db, seed):
    write(Draft(), None, GAME, Origin.STARTER)
    publish(Draft(), None, "")
    studio = Studio(seed)
    weights = {"edit": 24, "start": 3, "undo": 2, "merge": 2, "release_some": 3, "roll_back": 1, "move": 1}
    for step in range(120):
        [act] = studio.random.choices(list(weights), list(weights.values()))
        getattr(studio, act)()
        if step % 6 == 5:
            studio.check()
