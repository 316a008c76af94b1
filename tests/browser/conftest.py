import os
import shutil

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("browser tests need Chromium on PATH or in $CHROMIUM")
    return {**browser_type_launch_args, "executable_path": path}


@pytest.fixture
def visit(live_server, transactional_db, starter, new_context, client_of):
    """Opens a path in a new browser window, as a user or a visitor. A script error or a blocked load fails the test."""
    faults, pages = [], []

    def note(message):
        if message.type == "error" and "responded with a status of 4" not in message.text:
            faults.append(message.text)

    def open_page(path, user=None, language="en", **options):
        context = new_context(**{"viewport": {"width": 1500, "height": 950}, **options})
        cookies = {"django_language": language}
        if user:
            cookies["sessionid"] = client_of(user).cookies["sessionid"].value
        context.add_cookies([{"name": name, "value": value, "url": live_server.url} for name, value in cookies.items()])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note)
        page.goto(live_server.url + path)
        pages.append(page)
        return page

    yield open_page
    found = list(faults)
    for page in pages:
        page.close()
    assert not found
