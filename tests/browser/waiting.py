"""Waits that end when the page is ready, however slow the machine."""

TWO_LAYOUTS = """async () => {
  for (const _ of "ab") await new Promise((laidOut) => new ResizeObserver(laidOut).observe(document.body));
}"""


def started(page):
    """Typing and buttons wait for a page's components by themselves. Keys, drags and drops need this after a link."""
    page.wait_for_function("() => document.readyState === 'complete' && !document.querySelector('[data-starting]')")
    return page


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function("width => innerWidth === width", arg=width)
    page.evaluate(TWO_LAYOUTS)


def let_time_pass(page, milliseconds):
    """Runs the timers of a page visited with `clock=True`. Their requests have been seen when it returns."""
    page.clock.run_for(milliseconds)
    page.evaluate("fetch('/healthz').then((answer) => answer.text())")
