"""The team's pages on a large draft: against stock Django admin, in the browser, and under sixteen writers.

python -m tests.benchmarks.bench_editing [RECORDS_OF_EACH_KIND [admin|team|writers|grid]...]
"""

import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

from tests.benchmarks.harness import client_as, median_ms, new_home, report
from tests.benchmarks.studio_content import ENGLISH, fill, studio_id
from tests.browser.chromium import chromium_path

TURNS = 7
WRITERS = 16
SCROLL = """async (holder, step) => {
  const gaps = [];
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 120; frame += 1) {
    const top = holder.scrollTop;
    holder.scrollTop += step;
    if (holder.scrollTop === top) holder.scrollTop += step = -step;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""


def fetch(client, url):
    response = client.get(url)
    assert response.status_code == 200, url
    return response


def once(name, action):
    start = time.perf_counter()
    result = action()
    report(name, (time.perf_counter() - start) * 1000, "ms")
    return result


def against_admin(client, _count):
    from workshop.content.kinds import KINDS
    from workshop.store.tables import table_of

    def processor_ms(url):
        start = time.process_time()
        fetch(client, url)
        return (time.process_time() - start) * 1000

    def compare(name, pairs, **target):
        """In turns, so that a busy machine slows both alike."""
        rounds = [[processor_ms(url) for url in pair] for pair in pairs]
        own, admins = map(statistics.median, zip(*rounds, strict=True))
        report(f"{name}: {own:.1f} ms, admin {admins:.1f} ms", admins / own, "×", **target)

    for kind in KINDS:
        ours, theirs = f"/workshop/edit/{kind}/", f"/admin/workshop/{kind}/"
        if not KINDS[kind].is_single:
            compare(f"{kind} list", [(ours, theirs)] * TURNS, at_least=2)
            compare(f"{kind} list, admin cut to as many rows", [(ours, f"/short-admin/workshop/{kind}/")] * TURNS)
            compare(f"{kind} search", [(f"{ours}?q={word}", f"{theirs}?q={word}") for word in ENGLISH], at_least=2)
        # A different record each time, where there are enough.
        records = islice(cycle(table_of(KINDS[kind]).order_by("-id_key").values_list("id", "uid")[:TURNS]), TURNS)
        compare(f"{kind} edit", [(f"{ours}{key}/", f"{theirs}{uid}/change/") for key, uid in records], at_least=2)


def team_pages(client, count):
    from tests.helpers import update
    from workshop.models import Batch
    from workshop.store.draft import Draft
    from workshop.store.releases.publishing import publish

    once("home, with every record unpublished", lambda: fetch(client, "/workshop/activity/"))
    once("publish every record", lambda: publish(Draft(), None, "Everything"))
    once("patch notes of that release, first reader", lambda: fetch(client, "/patch-notes/"))
    update("weapon", studio_id("weapon", 1), base_damage=1)
    once("home after one edit", lambda: fetch(client, "/workshop/activity/"))
    once("publish page after one edit", lambda: fetch(client, "/workshop/releases/next/"))
    once("publish one edit", lambda: publish(Draft(), None, "One edit"))
    once("its release page, first reader", lambda: fetch(client, "/workshop/releases/3/"))
    for url in ("activity/", "find/?q=风暴", "find/?q=studio_weapon_0001", "grid/weapon/rows/"):
        report(f"/workshop/{url}", median_ms(lambda url=url: fetch(client, f"/workshop/{url}"), 5), "ms")
    latest = "/api/v1/releases/latest"
    packed = {"Accept-Encoding": "gzip"}
    known = {"If-None-Match": client.get(latest, headers=packed)["ETag"]}
    report("releases/latest", median_ms(lambda: client.get(latest, headers=packed)), "ms")
    report("releases/latest, unchanged", median_ms(lambda: client.get(latest, headers=known)), "ms")
    rows = [
        {"uid": uid, "version": version, "cells": {"base_damage": "77"}}
        for uid, version, *_cells in fetch(client, "/workshop/grid/weapon/rows/").json()
    ]
    save = "/workshop/grid/weapon/save/"
    assert once(f"grid save of {len(rows)} rows", lambda: client.post(save, {"rows": rows}, "application/json")).json()[
        "saved"
    ]
    assert (
        once("undo that", lambda: client.post(f"/workshop/activity/{Batch.objects.last().pk}/undo/")).status_code == 302
    )


def writers(_client, _count, each=25):
    """Sixteen sessions save their own field of one record, each from whatever version it saw last."""
    from django.db import connection

    from tests.helpers import create
    from workshop.content.kinds import KINDS
    from workshop.models import Revision
    from workshop.specs import Number

    uid = create("weapon", "contested")["uid"]
    fields = [name for name, spec in KINDS["weapon"].specs.items() if type(spec) is Number][:WRITERS]

    def edit(client, field):
        version, failures = 1, 0
        for step in range(1, each + 1):
            row = {"uid": uid, "version": version, "cells": {field: str(step / 101)}}
            response = client.post("/workshop/grid/weapon/save/", {"rows": [row]}, "application/json")
            failures += response.status_code != 200
            version = response.json()["rows"][0]["stored"][1]
        connection.close()
        return failures

    clients = [client_as("designer") for _ in fields]
    with ThreadPoolExecutor(WRITERS) as pool:
        failures = once(f"{WRITERS} writers, {each} saves each", lambda: sum(pool.map(edit, clients, fields)))
    lost = WRITERS * each + 1 - Revision.objects.filter(record_uid=uid).count()
    report("failed saves", failures, at_most=0)
    report("lost edits", lost, at_most=0)


def grid(client, _count):
    import waitress
    from django.core.wsgi import get_wsgi_application
    from playwright.sync_api import sync_playwright

    server = waitress.create_server(get_wsgi_application(), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    site = f"http://127.0.0.1:{server.effective_port}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_page(viewport={"width": 1500, "height": 950})
        page.context.add_cookies([{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": site}])
        page.goto(f"{site}/workshop/grid/weapon/")
        once("grid ready after its page", page.locator(".grid-page[data-ready]").wait_for)
        meter = page.context.new_cdp_session(page)
        meter.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy():
            return {each["name"]: each["value"] for each in meter.send("Performance.getMetrics")["metrics"]}[
                "TaskDuration"
            ]

        for step in (28, 112):
            before = busy()
            gaps = page.locator(".tabulator-tableholder").evaluate(SCROLL, step)
            report(
                f"scrolling {step} px a frame: main-thread CPU a frame",
                (busy() - before) * 1000 / len(gaps),
                "ms",
                at_most=16.7,
            )
            report(
                f"scrolling {step} px a frame: frame gap, 95th percentile", statistics.quantiles(gaps, n=20)[-1], "ms"
            )
        page.locator(".tabulator-col").get_by_text("Spin rate").click()
        before = busy()
        page.keyboard.type("*1.1\n")
        report("×1.1 on a whole column: main-thread CPU", (busy() - before) * 1000, "ms")


def main(count="5000", *parts):
    from tests import settings

    settings.INSTALLED_APPS.append("django.contrib.admin")
    settings.ROOT_URLCONF = "tests.benchmarks.stock_admin"
    new_home()
    once(f"write {count} records of each kind", lambda: fill(int(count)))
    benchmarks = {"admin": against_admin, "team": team_pages, "writers": writers, "grid": grid}
    for part in parts or benchmarks:
        benchmarks[part](client_as("designer"), int(count))


if __name__ == "__main__":
    main(*sys.argv[1:])
