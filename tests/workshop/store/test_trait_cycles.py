"""A spell may list a trait that casts it, and a status one that counts it."""

import pytest

from battle.lab.reports import tryouts
from tests.battle.branching import change_in
from tests.helpers import create, delete, saved, update
from workshop.content.kinds import KINDS
from workshop.models import Origin
from workshop.store.branches.merging import Winner, merge_branch
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft
from workshop.store.history.restoring import reversal_of, undo
from workshop.store.opening import open_draft
from workshop.store.releases.changes import unpublished_changes
from workshop.store.releases.current import released_catalogue
from workshop.store.releases.items import uids_named
from workshop.store.releases.publishing import candidate, publish
from workshop.store.writing import Change, Refused, write

pytestmark = pytest.mark.usefixtures("starter")
CYCLES = [
    Change("spell", {"id": "echo", "traits": ["again", "chill"]}),
    Change("trait", {"id": "again", "event": "hit", "effect": "cast", "spell_id": "echo"}),
    Change("trait", {"id": "chill", "event": "hit", "effect": "status", "status": 12}),
    Change("status", {"id": "frost", "index": 12, "traits": ["chill"]}),
]
IDS = {change.values["id"] for change in CYCLES}


def present(library):
    library.gather(whole=KINDS)  # Raises if a reference dangles.
    return {change.values["id"] for change in CYCLES if library.get(change.kind, change.values["id"])}


def delete_all(draft):
    uids = [(change.kind, draft.entry(change.kind, change.values["id"])["uid"]) for change in CYCLES]
    return write(draft, None, [Change(kind, uid=uid, delete=True) for kind, uid in uids], Origin.API).batch


def test_a_cycle_is_made_gathered_renamed_and_deleted_as_a_whole():
    write(Draft(), None, CYCLES, Origin.API)
    assert present(Draft().gather(("trait", "again"))) == IDS
    update("trait", "again", id="encore")
    assert Draft().entry("spell", "echo")["traits"] == ["encore", "chill"]
    update("trait", "encore", id="again")
    with pytest.raises(Refused, match="Still used by: Spell echo"):
        delete("trait", "again")
    batch = delete_all(Draft())
    assert present(Draft()) == set()
    undo(None, batch, reversal_of(Draft(), None, batch))
    assert present(Draft()) == IDS


def test_publishing_one_record_of_a_cycle_brings_the_others_and_so_does_its_deletion():
    write(Draft(), None, CYCLES, Origin.API)
    create("trait", "unrelated")
    publish(Draft(), None, "", shipped=candidate(Draft(), uids_named(Draft(), ["trait.again"])))
    assert present(released_catalogue()) == IDS and not released_catalogue().get("trait", "unrelated")
    delete_all(Draft())
    publish(Draft(), None, "", shipped=candidate(Draft(), uids_named(Draft(), ["status.frost"])))
    assert present(released_catalogue()) == set()


def test_a_release_tries_out_the_builds_that_a_changed_trait_reaches():
    write(Draft(), None, CYCLES, Origin.API)
    create("weapon", "icicle", status=12)
    create("build", "iceman", weapon_id="icicle")
    create("build", "echoer", core_id="apprentice_core", deck=["echo"])
    publish(Draft(), None, "")
    update("trait", "chill", chance=0.5)
    reached = tryouts._builds_reached(Draft().catalogue(), unpublished_changes(Draft()))
    assert [build["id"] for build in reached] == ["echoer", "iceman"]


def test_a_cycle_made_in_a_branch_merges():
    create_branch(Draft(), None, "frost")
    write(open_draft("frost"), None, CYCLES, Origin.API)
    assert (present(open_draft("frost")), present(Draft())) == (IDS, set())
    merge_branch(open_draft("frost"), None)
    assert present(Draft()) == IDS


@pytest.mark.parametrize(("winner", "ids", "traits"), [(Winner.BRANCH, IDS, ["again"]), (Winner.DRAFT, set(), [])])
def test_a_branch_keeps_a_deleted_cycle_that_it_uses_until_the_merge(winner, ids, traits):
    write(Draft(), None, CYCLES, Origin.API)
    create_branch(Draft(), None, "frost")
    change_in("frost", "weapon", "basic_blade", traits=["again"])
    delete_all(Draft())
    assert present(open_draft("frost")) == IDS
    merge_branch(open_draft("frost"), None, winner)
    assert (present(Draft()), saved("weapon", "basic_blade")["traits"]) == (ids, traits)


def test_two_sound_edits_that_make_no_sense_together_are_not_merged():
    create("trait", "haste", event="wall")
    create_branch(Draft(), None, "steady")
    change_in("steady", "trait", "haste", event="always")
    update("trait", "haste", effect="heal")
    with pytest.raises(Refused, match="effect: The event “always” goes only with the effect “stat”"):
        merge_branch(open_draft("steady"), None)
    change_in("steady", "trait", "haste", effect="stat")
    merge_branch(open_draft("steady"), None)
    assert [saved("trait", "haste")[name] for name in ("event", "effect")] == ["always", "stat"]
