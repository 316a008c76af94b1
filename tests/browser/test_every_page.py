import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve, reverse
from playwright.sync_api import expect

from tests.browser.waiting import started
from tests.site.calls import rolled_back
from tests.site.markup import TAG, marked_world
from tests.site.routes import routes

SCREENS = {"en": {"width": 1500, "height": 950}, "zh-hans": {"width": 390, "height": 844}}
# Pages of one pattern are alike, but for these, whose argument picks a template or a script of its own.
VARIED = ("record_edit", "lab_new", "lab_report", "match")
WATCH = """
customElements.define("x-y", class extends HTMLElement {
  connectedCallback() { console.error("Text became markup"); }
});
window.loading = 0;
const realFetch = window.fetch;
window.fetch = (...asked) => { loading++; return realFetch(...asked).finally(() => loading--); };
addEventListener("htmx:beforeSend", ({ detail }) => {
  loading++;
  detail.xhr.addEventListener("loadend", () => loading--);
});
"""
SETTLED = """async () => {
  for (let quiet = 0; quiet < 4; quiet = loading ? 0 : quiet + 1) await new Promise((wake) => setTimeout(wake, 50));
}"""
# Preloading would fetch and inline the style sheets, which the pages' policy forbids.
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def pages_of(world):
    chosen = {}
    for route in routes(world):
        found = resolve(route.path)
        varied = found.url_name in VARIED or found.kwargs.get("kind") in ("wave", "resonance", "spell")
        key = route.path if varied else found.route
        if route.method == "GET" and route.who and not route.fragment and key not in chosen:
            with rolled_back():
                response = route.send(world)
            if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
                chosen[key] = route
    return chosen.values()


def faults_on(page):
    started(page).evaluate(SETTLED)
    if (overflow := page.evaluate(OVERFLOW)) > 0:
        yield f"{overflow} px too wide"
    for finding in Axe().run(page, options=AXE_OPTIONS).response["violations"]:
        if finding["impact"] in ("serious", "critical"):
            yield f"{finding['id']} at {[node['target'] for node in finding['nodes'][:3]]}"


@pytest.mark.slow
@pytest.mark.parametrize("language", SCREENS)
def test_every_page_is_quiet_accessible_and_fits_with_markup_in_every_name(visit, live_server, language):
    world, faults = marked_world(), []
    page = visit("/sign-in/", language=language, viewport=SCREENS[language], reduced_motion="reduce")
    page.add_init_script(WATCH)
    page.on("console", lambda message: message.type == "error" and faults.append(f"{page.url}: {message.text}"))
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error.stack}"))
    for route in pages_of(world):
        page.goto("about:blank")  # Or the last page might ask for something under the next one's session.
        page.context.clear_cookies(name="sessionid")
        if session := world.sessions.get(route.who[0]):
            page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page.goto(live_server.url + route.url)
        faults += [f"{route.url}: {fault}" for fault in faults_on(page)]
        if route.path == reverse("activity"):
            page.keyboard.press("Control+k")
            page.keyboard.type("ware")
            expect(page.locator("#palette [role=option]").filter(has_text=TAG).first).to_be_visible()
            faults += [f"the palette: {fault}" for fault in faults_on(page)]
    assert not faults, "\n".join(faults)
