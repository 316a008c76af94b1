"""Replays on the canvas, in headless Chromium without a graphics card."""

import io
import itertools
import os
import statistics
import threading
import time
from contextlib import contextmanager

from PIL import Image, ImageDraw

from tests.benchmarks.harness import client_as, new_home, report
from tests.browser.chromium import chromium_path

ENEMIES, SECONDS, FROM_TICK = 200, 10, 120
COUNT_FRAMES = """(seconds) => new Promise((done) => {
    const times = [];
    const note = (time) => {
        times.push(time);
        time - times[0] < 1000 * seconds ? requestAnimationFrame(note) : done(times);
    };
    requestAnimationFrame(note);
})"""


def walking_bug():
    """A GIF of eight frames, 128 pixels square."""
    frames, file = [Image.new("RGBA", (128, 128)) for _ in range(8)], io.BytesIO()
    for step, frame in enumerate(frames):
        pen = ImageDraw.Draw(frame)
        for leg in (36, 64, 92):
            pen.line((leg + 4 * step - 14, 4, leg - 4 * step + 14, 124), "#ffd9a0", 7)
        pen.ellipse((8, 28, 120, 100), "#c2456b", "#ffd9a0", 5)
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=60, loop=0, disposal=2)
    return file.getvalue()


def crowded_run():
    """A full deck hurts, poisons and slows enemies that it cannot fell."""
    from battle.replays import gauntlet_replay
    from tests.helpers import store_sprite
    from workshop.store.draft import Draft

    library = Draft().catalogue()
    enemy = {**library.entry("enemy", "scrap_mite"), "hp": 300, "sprite": store_sprite(walking_bug(), None)}
    wave = {**next(iter(library.every("wave"))), "groups": [{"enemy": enemy["id"], "count": ENEMIES, "interval": 0}]}
    wheel = library.entry("build", "plague_gardener")["top_id"]
    library = library.with_entry("enemy", enemy).with_entry("wave", wave).with_value(f"wheel.{wheel}.spin_hp_max", 5000)
    return gauntlet_replay(library, "plague_gardener", map_id="maelstrom", wave_ids=[wave["id"]], seed=0)


@contextmanager
def viewer():
    """Gives a function that opens a replay's page, with the camera, the sound and the log on."""
    from django.core.wsgi import get_wsgi_application
    from playwright.sync_api import sync_playwright
    from waitress import create_server

    from battle.models import Audience
    from battle.replays import save_replay

    server = create_server(get_wsgi_application(), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    site, session = f"http://127.0.0.1:{server.effective_port}", client_as("designer").cookies["sessionid"].value
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop on this thread.
    with sync_playwright() as playwright:
        path = chromium_path()
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])

        def watch(document):
            url = save_replay(document, owner=None, audience=Audience.ANYONE).get_absolute_url()
            page = browser.new_page(viewport={"width": 1500, "height": 950})
            page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
            page.goto(site + url)
            page.locator("[data-playing]").wait_for()
            page.locator("[data-seek]").click(position={"x": 1, "y": 5})
            return page

        yield watch


def frame_rate(name, page):
    """Processor time holds on a busy machine, where frames a second do not."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_seconds():
        return next(
            it["value"] for it in tools.send("Performance.getMetrics")["metrics"] if it["name"] == "TaskDuration"
        )

    page.locator("[data-seek]").fill(str(FROM_TICK))
    before = busy_seconds()
    times = page.evaluate(COUNT_FRAMES, SECONDS)
    spent = busy_seconds() - before
    assert page.locator("[data-playing]").count(), "the replay ended while it was measured"
    gaps = [later - earlier for earlier, later in itertools.pairwise(times)]
    report(f"{name}: frames a second", round(1000 / statistics.mean(gaps)), at_least=60)
    report(f"{name}: the page's processor time for a frame", 1000 * spent / len(times), "ms", at_most=16.6)
    page.close()


def video(page, ticks):
    start = time.perf_counter()
    with page.expect_download(timeout=600_000) as saving:
        page.get_by_role("button", name="Save as video").click()
    size = saving.value.path().stat().st_size
    report(f"Saving a {ticks / 60:.0f} s duel as video", time.perf_counter() - start, "s")
    report("That video", size / 1e6, "MB")


def main():
    from battle.replays import duel_replay, presented
    from workshop.store.draft import Draft

    duel, crowd = duel_replay(Draft(), "tempest_caller", "plague_gardener", seed=0), crowded_run()
    assert any(len(picture.get("frames", ())) == 8 for picture in presented(crowd)["pictures"])
    with viewer() as watch:
        frame_rate("A duel of two decks", watch(duel))
        page = watch(crowd)
        page.locator("[data-figure]").get_by_text(f"×{ENEMIES}").wait_for()
        frame_rate(f"{ENEMIES} animated enemies", page)
        video(watch(duel), duel["ticks"])


if __name__ == "__main__":
    new_home()
    main()
