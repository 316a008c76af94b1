import itertools
import random
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from tests.operations.homes import ROOT, Api, free_port, picture, wait_for

KILLS = 50
ROWS_IN_AN_IMPORT = 40
STATE = """
    from django.db.models import Count, Sum
    import gzip, hashlib
    from workshop.store.releases.current import gzipped_catalogue
    from workshop.store.draft import Draft
    history = {str(r.record_uid): r for r in Revision.objects.filter(kind="shaft").order_by("version")}
    shafts = Draft().every("shaft")
    state = {"shafts": [shaft["id"] for shaft in shafts]}
    state["history_agrees"] = [[s["id"], s["stability"]] for s in shafts] == sorted([r.record_id, r.values["stability"]] for r in history.values())
    state["releases"] = [r.number for r in Release.objects.all() if hashlib.sha256(gzip.decompress(gzipped_catalogue(r.digest))).hexdigest() == r.digest]
    state["release_count"] = Release.objects.count()
    state["matches"] = dict(Match.objects.annotate(n=Count("sides")).values_list("id", "n"))
    state["balances"] = sorted(PlayerResource.objects.exclude(amount=0).values_list("owner", "resource_type", "amount"))
    state["ledger"] = sorted(LedgerEntry.objects.values_list("payment__user", "resource_type").annotate(Sum("change")))
    state["xp"] = [PlayerStats.objects.aggregate(xp=Sum("total_experience"))["xp"], Payment.objects.aggregate(xp=Sum("xp"))["xp"]]
    state
"""  # noqa: E501


@pytest.mark.slow
def test_killing_the_server_loses_no_acknowledged_write_and_applies_none_by_half(ready_home):
    home, port, chance = ready_home(), free_port(), random.Random(7)
    token = home.token
    first = home.serve("--no-worker")
    assert Api(first.url, token).post("me/builds", json={"name": "Mine", "loadout": {}}).ok
    first.kill()
    first.wait()
    numbers = itertools.count()
    acknowledged = {"save": [], "import": [], "publish": [], "match": []}
    faults = []

    def attempt(api, action):
        name = f"{action}{next(numbers)}"
        if action == "save":
            answer = api.post("content/shaft", json={"id": name, "stability": 2})
        elif action == "import":
            table = "id,stability\n" + "".join(f"{name}-{row},3\n" for row in range(ROWS_IN_AN_IMPORT))
            answer = api.post("import?kind=shaft", files={"file": ("shaft.csv", table)})
        elif action == "publish":
            answer = api.post("releases", json={"note": name})
        else:
            answer = api.post("me/matches", json={"mode": "ladder"})
        if answer.ok:
            acknowledged[action].append((name, answer.json()))
        elif answer.status_code >= 500:
            faults.append(answer.text)

    def keep_trying(action):
        with suppress(requests.RequestException):
            api = Api(f"http://127.0.0.1:{port}", token)
            for _ in range(200):
                attempt(api, action)

    for _ in range(KILLS):
        server = home.serve("--no-worker", port=port)
        clients = [threading.Thread(target=keep_trying, args=[action]) for action in acknowledged]
        for client in clients:
            client.start()
        # A slow machine might otherwise kill every server before it has loaded the simulator.
        wait_for(lambda: all(acknowledged.values()) or faults)
        time.sleep(chance.uniform(0.1, 0.9))
        server.kill()
        server.wait()
        for client in clients:
            client.join()

    state = home.evaluate(STATE)
    assert not faults
    assert {name for name, _answer in acknowledged["save"]} <= set(state["shafts"])
    imported = [name.split("-")[0] for name in state["shafts"] if name.startswith("import")]
    assert {name for name, _answer in acknowledged["import"]} <= set(imported)
    assert {imported.count(name) for name in set(imported)} == {ROWS_IN_AN_IMPORT}
    assert {answer["number"] for _name, answer in acknowledged["publish"]} <= set(state["releases"])
    assert len(state["releases"]) == state["release_count"] and state["history_agrees"]
    assert {str(answer["id"]) for _name, answer in acknowledged["match"]} <= set(state["matches"])
    assert set(state["matches"].values()) == {2}
    assert state["balances"] == state["ledger"] and state["xp"][0] == state["xp"][1]


@pytest.mark.sqlite
@pytest.mark.mounts
def test_a_full_disk_is_reported_and_loses_nothing(ready_home):
    if sys.platform != "linux" or subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("needs the right to mount a small private disk")
    home = ready_home()
    token = home.token
    disk = home.folder / "disk"
    disk.mkdir()
    on_small_disk = f'mount -t tmpfs -o size=16m tmpfs {disk} && cp spinforge.sqlite3* {disk} && exec "$@"'
    home.program = ("unshare", "--mount", "sh", "-c", on_small_disk, "sh", sys.executable, str(ROOT / "manage.py"))
    home.environment["SPINFORGE_HOME"] = str(disk)
    server = home.serve("--no-worker")
    api = Api(server.url, token)
    assert api.post("content/shaft", json={"id": "before"}).ok

    filler = Path(f"/proc/{server.pid}/root{disk}/filler")
    with pytest.raises(OSError, match="No space"):
        filler.write_bytes(bytes(16 * 1024 * 1024))
    for answer in (api.post("content/shaft", json={"id": "during"}), api.post("sprites", files=picture("red"))):
        assert answer.status_code == 507 and "disk is full" in answer.json()["detail"]
    assert api.get("content/shaft/before").ok and api.get("content/shaft/during").status_code == 404

    filler.unlink()
    assert api.post("content/shaft", json={"id": "during"}).ok and api.post("sprites", files=picture("red")).ok
