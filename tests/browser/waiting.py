"""Waits that end when the page is ready, however slow the machine."""

TWO_LAYOUTS = """async () => {
  for (const _ of "ab") await new Promise((laidOut) => new ResizeObserver(laidOut).observe(document.body));
}"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function("width => innerWidth === width", arg=width)
    page.evaluate(TWO_LAYOUTS)


def let_time_pass(page, milliseconds):
    """Runs the timers of a page visited with `clock=True`. Their requests have been seen when it returns."""
    page.clock.run_for(milliseconds)
    page.evaluate("fetch('/healthz').then((answer) => answer.text())")
