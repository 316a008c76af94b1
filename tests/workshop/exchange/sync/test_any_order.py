"""Whatever two programmers and a designer do, a sync either changes nothing or leaves the two sides equal."""

import shutil
from contextlib import suppress
from random import Random

import pytest
from django.core.management import CommandError

from tests.branching import Editing
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft
from workshop.store.writing import Refused

NAMES = ["ant", "bee", "cat", "dog"]
KINDS = ("weapon", "build")


def changed_values(chance, kind):
    choices = {"id": NAMES, "name": "xyz", "name_zh": "xyz"} | ({"weapon_id": NAMES} if kind == "build" else {})
    field = chance.choice(list(choices))
    return {field: chance.choice(choices[field])}


def on_the_site(chance, site, kind, name):
    with suppress(Refused):
        if not site.draft.get(kind, name):
            site.create(kind, name)
        elif chance.random() < 0.2:
            site.delete(kind, name)
        else:
            site.update(kind, name, **changed_values(chance, kind))


def in_the_folder(chance, checkout, kind, name):
    path, other = f"{kind}/{name}.json", checkout / f"{kind}/{chance.choice(NAMES)}.json"
    if not (checkout / path).exists():
        checkout.write(path)
    elif (lot := chance.random()) < 0.2:
        (checkout / path).unlink()
    elif lot < 0.5 and not other.exists():
        chance.choice([shutil.copy, shutil.move])(checkout / path, other)
    else:
        checkout.edit(path, **changed_values(chance, kind))


@pytest.mark.parametrize("seed", range(2))
def test_a_sync_settles_everything_or_nothing(repo, seed):
    chance, checkouts, settled = Random(seed), [repo, repo.clone()], 0
    site = Editing(create_branch(Draft(), None, "spring") if seed % 2 else None)
    branch = ("--branch", "spring") if site.row else ()
    for _round in range(12):
        checkout = chance.choice(checkouts)
        if chance.random() < 0.2:
            checkout.git("reset", "-q", "--hard", chance.choice(checkout.git("rev-list", "HEAD").split()))
        for _edit in range(chance.randrange(4)):
            on_the_site(chance, chance.choice([site, Editing()]), chance.choice(KINDS), chance.choice(NAMES))
        for _edit in range(chance.randrange(3)):
            in_the_folder(chance, checkout, chance.choice(KINDS), chance.choice(NAMES))
        stamp = site.draft.stamp
        try:
            checkout.sync(*branch, *chance.choice([(), ("--prefer", "file"), ("--prefer", "saved")]))
        except CommandError as refusal:
            assert "Nothing was changed" in str(refusal) and site.draft.stamp == stamp
            checkout.git("stash", "-qu")
            continue
        settled += 1
        for kind in KINDS:
            files = {path.stem: checkout.read(path) for path in (checkout / kind).iterdir()}
            assert all(entry.pop("$schema") for entry in files.values())
            assert files == {entry["id"]: entry for entry in site.draft.every(kind)}
        assert checkout.sync(*branch) == checkout.report["to_folder"] == []
        checkout.commit()
    assert settled
