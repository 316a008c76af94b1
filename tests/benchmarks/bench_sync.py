"""`sync` and `validate` from start to exit, with 5,000 records a kind, on the server and against its address."""

import json
import resource
import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.benchmarks.harness import report
from tests.benchmarks.studio_home import copy_studio_home
from tests.operations.homes import Api, Home


def processor_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(home, token, folder):
    def timed(name, *arguments, **target):
        start, used = time.perf_counter(), processor_seconds()
        home.run(*arguments, SPINFORGE_TOKEN=token)
        report(f"{name} ({processor_seconds() - used:.2f} s of CPU)", time.perf_counter() - start, "s", **target)

    timed("The first sync", "sync", folder)
    url = home.serve("--no-worker").url
    api, file = Api(url, token), folder / "weapon/basic_blade.json"
    for step, (way, options) in enumerate({"here": (), "--site": ("--site", url)}.items()):
        file.write_text(json.dumps(json.loads(file.read_bytes()) | {"price": 71 + step}))
        timed(f"One file changed, {way}", "sync", folder, *options, at_most=3)
        weapon = api.get("content/weapon/basic_blade").json()
        assert weapon["price"] == 71 + step
        api.patch("content/weapon/basic_blade", json={"version": weapon["version"], "name": way}).raise_for_status()
        timed(f"One record changed, {way}", "sync", folder, *options, at_most=3)
        assert json.loads(file.read_bytes())["name"] == way
    shutil.rmtree(folder / ".spinforge/local")
    timed("A fresh clone, --site", "sync", folder, "--site", url)
    timed("validate", "validate", folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, closing(Home(Path(scratch, "home"))) as home:
        copy_studio_home(home.folder)
        measure(home, home.admin_token(), Path(scratch, "content"))
