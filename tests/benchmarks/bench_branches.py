"""A branch against the draft of a studio.

python -m tests.benchmarks.bench_branches [CHANGES]
"""

import statistics
import sys
import time

from tests.benchmarks.harness import client_as, median_ms, new_home, report
from tests.benchmarks.studio_content import studio_id

TURNS = 9
JSON = "application/json"
CHANGED = {"weapon": "base_damage", "wheel": "spin_hp_max", "spell": "name", "build": "name"}
PAGES = (
    "/workshop/edit/weapon/",
    "/workshop/edit/weapon/?q=storm",
    f"/workshop/edit/weapon/{studio_id('weapon', 7)}/",
    f"/workshop/edit/build/{studio_id('build', 7)}/",
    f"/workshop/edit/map/{studio_id('map', 7)}/",
    "/workshop/grid/weapon/rows/",
    "/workshop/activity/",
    "/workshop/find/?q=风暴",
    "/workshop/art/",
    "/api/v1/content/weapon",
)


def timed(action, clock=time.perf_counter):
    start = clock()
    response = action()
    assert response.status_code < 300, response.text[:300]
    return (clock() - start) * 1000


def edit(branch_name, fields, numbers, value):
    from workshop.models import Origin
    from workshop.store.opening import open_draft
    from workshop.store.writing import Change, write

    draft = open_draft(branch_name)
    changes = [
        Change(kind, {field: str(value)}, entry["uid"])
        for kind, field in fields.items()
        for entry in draft.find(kind, [studio_id(kind, number) for number in numbers])
    ]
    write(draft, None, changes, Origin.API)


def in_branch(url):
    return f"{url}?branch=big" if url.startswith("/api/") else f"/b/big{url}"


def compare_pages(client, title, before_each):
    """CPU time, in turns, so that a busy machine slows both alike."""
    for url in PAGES:
        rounds = []
        for _turn in range(TURNS):
            pair = []
            for branch_name, each in ((None, url), ("big", in_branch(url))):
                before_each(branch_name)
                pair.append(timed(lambda each=each: client.get(each), time.process_time))
            rounds.append(pair)
        draft, branch = map(statistics.median, zip(*rounds, strict=True))
        report(f"{title} {url}: {draft:.0f}, {branch:.0f} ms", branch / draft, "×", at_most=1.3)


def main(count="1000"):
    new_home(studio=True)
    client, serial = client_as("designer"), iter(range(10**6))

    def start(name):
        return client.post("/api/v1/branches", {"name": name}, JSON)

    def save_one(branch_name):
        edit(branch_name, {"weapon": "base_damage"}, [7 if branch_name else 4000], 1 + next(serial) / 100)

    report("starting a branch", median_ms(lambda: start(f"empty{next(serial)}")), "ms", at_most=50)
    start("big")
    edit("big", CHANGED, numbers := range(int(count) // len(CHANGED)), 77)
    compare_pages(client, "warm", lambda _branch_name: None)
    compare_pages(client, "edited", save_one)
    compare_pages(client, "draft edited", lambda _branch_name: save_one(None))
    report(f"review page of {count} changes", median_ms(lambda: client.get("/workshop/branches/big/"), 5), "ms")
    merges = []
    for turn in range(3):
        start("merged")
        edit("merged", CHANGED, numbers, 60 + turn)
        save_one(None)
        merges.append(timed(lambda: client.post("/api/v1/branches/merged/merge")))
    report(f"merging {count} changes", statistics.median(merges), "ms", at_most=1000)


if __name__ == "__main__":
    main(*sys.argv[1:])
