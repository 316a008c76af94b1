"""A programmer's git checkout of the content."""

import io
import json
import os
import subprocess

import pytest
from django.core.management import CommandError, call_command

from workshop.store.draft import Draft

BLADE, TOP = "weapon/basic_blade.json", "wheel/default_top.json"
OWN_SETTINGS = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull}


class Checkout:
    def __init__(self, root, *options):
        self.root, self.options = root, options

    def __truediv__(self, path):
        return self.root / path

    def git(self, *arguments):
        command = ["git", "-c", "user.name=Ada", "-c", "user.email=ada@example.com", "-c", "gc.auto=0", *arguments]
        return subprocess.check_output(command, cwd=self.root, env=os.environ | OWN_SETTINGS, text=True)

    def commit(self):
        if not (self / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "Content")

    def clone(self, name="clone", *options):
        self.git("clone", "-q", *options, ".", str(self.root.with_name(name)))
        return Checkout(self.root.with_name(name), *self.options)

    def read(self, path):
        return json.loads((self / path).read_bytes())

    def write(self, path, /, **entry):
        (self / path).parent.mkdir(exist_ok=True)
        (self / path).write_text(json.dumps(entry, indent=4))

    def edit(self, path, /, **values):
        self.write(path, **self.read(path) | values)

    def contents(self):
        files = (path for path in self.root.rglob("*") if path.is_file() and ".git" not in path.parts)
        return {path: path.read_bytes() for path in files}

    def run(self, command, *options):
        call_command(
            command, str(self.root), "--json", *options, stdout=(output := io.StringIO()), stderr=io.StringIO()
        )
        return json.loads(output.getvalue())

    def sync(self, *options):
        """What went to the site, as lines such as `update weapon.basic_blade`."""
        self.report = self.run("sync", *self.options, *options)
        return sorted("{action} {kind}.{id}".format(**each) for each in self.report["to_site"])

    def refusal(self, *options):
        """Having checked that neither side changed."""
        before = self.contents(), Draft().stamp
        with pytest.raises(CommandError) as refused:
            self.sync(*options)
        assert (self.contents(), Draft().stamp) == before
        return str(refused.value)
