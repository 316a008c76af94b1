import os
import shutil


def chromium_path():
    """None if there is none. The headless shell builds no window around each page, which halves a short test's cost."""
    names = (os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)
