import random
import time
from collections import Counter
from itertools import cycle, islice

import pytest

from tests.operations.busy_site import ACTIONS, ROWS_IN_A_BATCH, BusySite
from tests.operations.homes import free_port, wait_for

KILLS, CLIENTS = 50, 4


@pytest.mark.slow
def test_killing_the_server_loses_no_acknowledged_write_and_applies_none_by_half(ready_home):
    home, port, chance = ready_home(), free_port(), random.Random(7)
    cast = home.evaluate("from tests.operations.killed_home import prepare\nprepare()")
    # Their numbers share no factor, so each action meets others each time that its turn comes.
    site, turns = BusySite(f"http://127.0.0.1:{port}", home.token, **cast), cycle(ACTIONS)
    for _ in range(KILLS):
        server = home.serve("--no-worker", port=port)
        clients = site.start(list(islice(turns, CLIENTS)))
        # A slow machine might otherwise kill every server before it has answered.
        wait_for(lambda: not site.waiting or site.faults)
        time.sleep(chance.uniform(0, 0.5))
        server.kill()
        server.wait()
        for client in clients:
            client.join()

    print({action: len(answers) for action, answers in site.acknowledged.items()})
    assert not site.faults
    home.run("season", "close")
    state = home.evaluate("from tests.operations.killed_home import state\nstate()")
    for check in (check_the_draft, check_releases, check_play, check_moderation):
        check(state, site)


def check_the_draft(state, site):
    told, shafts = site.acknowledged, state["shafts"]
    batches = Counter(name.split("-")[0] for name in shafts if name.startswith(("import", "merge", "sync")))
    assert set(told["save"]) <= set(shafts) and state["history_agrees"]
    assert {*told["import"], *told["merge"], *told["sync"]} <= set(batches)
    assert set(batches.values()) == {ROWS_IN_A_BATCH}

    branches = state["open_branches"]
    assert {name for name in batches if name.startswith("merge")} == set(state["merged_branches"])
    assert set(branches.values()) <= {0, ROWS_IN_A_BATCH}
    assert all(name in batches or branches[name] for name in site.branches)

    synced = state["synced_sounds"]
    assert {name for name in batches if name.startswith("sync")} == set(synced)
    assert {*synced.values(), *(sound["hash"] for sound in told["sound"].values())} <= set(state["sounds"])
    assert state["lost_sounds"] == []
    assert {job["id"] for job in told["forecast"].values()} <= set(state["jobs"])


def check_releases(state, site):
    releases = {release["number"]: release for release in state["releases"]}
    assert all(release["is_whole"] for release in releases.values())
    assert {each["number"] for action in ("publish", "partial") for each in site.acknowledged[action].values()} <= {
        *releases
    }
    partial = [release for release in releases.values() if release["note"].startswith("partial")]
    assert partial and all(release["changed"] == [release["note"]] for release in partial)


def check_play(state, site):
    told = site.acknowledged
    for action, mode, sides in (("match", "ladder", 2), ("endless", "gauntlet", 1)):
        assert {str(match["id"]) for match in told[action].values()} <= set(state["sides"][mode])
        assert set(state["sides"][mode].values()) == {sides}
    assert state["best_run"] == state["longest_run"] > state["waves"]
    assert state["balances"] == state["ledger"] and state["xp"][0] == state["xp"][1]
    assert state["standings"] == state["due_standings"] and state["tallies"] == state["due_tallies"]
    assert {season["number"] for season in told["season"].values()} <= set(state["closed_seasons"])
    assert state["players_seasons"] == [len(state["closed_seasons"]) + 1]
    assert state["prizes"] == state["due_prizes"] != []


def check_moderation(state, site):
    assert all((key in state[what]) in possible for (what, key), possible in site.switches.items())
    assert state["ban"] == state["last_logged_as_banned"]
    assert state["listed_builds"] == state["visible_builds"]
    assert set(site.acknowledged["report"]) <= set(state["reports"])
