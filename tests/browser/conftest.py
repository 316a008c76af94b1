import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium_path
from tests.browser.waiting import started

expect.set_options(timeout=20_000)
# Painting sixty frames a second without a graphics card takes a whole core. Replays keep their pace at ten.
FEWER_FRAMES = """
window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 100);
window.cancelAnimationFrame = (frame) => clearTimeout(frame);
addEventListener("animationstart", ({ target }) => {
  for (const motion of target.getAnimations({ subtree: true }))
    if (motion.effect.getTiming().iterations === Infinity) motion.pause();
});
"""


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    if (path := chromium_path()) is None:
        pytest.skip("browser tests need Chromium on PATH or in $CHROMIUM")
    return {**browser_type_launch_args, "executable_path": path, "args": ["--disable-gpu"]}


@pytest.fixture
def visit(live_server, transactional_db, starter, new_context, client_of):
    """Opens a path in a new browser window, as a user or a visitor. A script error or a blocked load fails the test."""
    faults, pages = [], []

    def note(message):
        if message.type == "error" and "responded with a status of 4" not in message.text:
            faults.append(message.text)

    def open_page(path, user=None, language="en", clock=False, routed=False, **options):
        context = new_context(**{"viewport": {"width": 1500, "height": 950}, **options})
        if clock:
            context.clock.install()
        context.add_init_script(FEWER_FRAMES)
        cookies = {"django_language": language}
        if user:
            cookies["sessionid"] = client_of(user).cookies["sessionid"].value
        context.add_cookies([{"name": name, "value": value, "url": live_server.url} for name, value in cookies.items()])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note)
        if routed:
            # Chromium starts intercepting a little after a page's first route, so a request could slip past that one.
            page.route("**/never", lambda route: route.abort())
        page.goto(live_server.url + path)
        pages.append(page)
        return started(page)

    yield open_page
    found = list(faults)
    for page in pages:
        page.context.close()  # Closing only the page can hang if it is navigating just then.
    assert not found
