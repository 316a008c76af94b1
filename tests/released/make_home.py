"""Uses a released Spinforge as a studio would, and keeps what it stored and answered for the tests beside this file.

Run `python -m tests.released.make_home CHECKOUT VERSION` once for each release, with that release in CHECKOUT.
"""

import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.operations.homes import PASSWORD, Api, Home, picture, wait_for

PEOPLE = {"designer": "designer", "artist": "artist", "challenger": "player", "defender": "player"}
BLADE, BLASTER, DAMAGE = "default_blade", "default_blaster", "weapon.basic_blade.base_damage"
STUDIES = {
    "matrix": {"builds": [BLADE, BLASTER], "duels": 40, "compare": True},
    "weights": {"build": BLADE, "opponents": [BLASTER], "duels": 20},
    "solve": {"build": BLADE, "opponents": [BLASTER], "vary": DAMAGE, "precision": 0.1},
    "sweep": {
        "build": BLADE,
        "opponents": [BLASTER],
        "vary": "weapon.basic_blade.hitbox_angle",
        "steps": 3,
        "duels": 20,
    },
    "best": {"opponents": [BLASTER], "generations": 1, "level": 1},
    "matchup": {"build": BLADE, "opponent": BLASTER, "duels": 40},
}


def done(response):
    assert response.ok, response.text
    return response.json() if response.content else None


def edit(api, path, **values):
    return done(api.patch(f"content/{path}", json={"version": done(api.get(f"content/{path}"))["version"], **values}))


def design(designer, artist):
    sprite = done(artist.post("sprites", files=picture("red")))["hash"]
    edit(artist, "wheel/default_top", sprite=sprite, pixel_art=True)
    edit(designer, "weapon/basic_blade", base_damage=6.25, hitbox_angle="75°", name_zh="烈焰輪刃")
    done(designer.post("content/status", json={"id": "bleed", "name": "Bleed", "index": 9, "damage_per_second": 1.5}))
    spells = {
        "gore": {"name": "Gore", "element_tags": ["tag:blood"], "meta": {"damage": 7.0, "status": 9.0, "vfx": "red"}}
    }
    done(designer.post("import", files={"file": ("spells.json", json.dumps(spells))}))
    items = [{"grid_x": 3, "grid_y": -4, "item": "Obstacle"}, {"grid_x": -6, "grid_y": 2, "item": "SpeedBoost"}]
    done(designer.post("content/map", json={"id": "pit", "name": "Pit", "arena_radius": 9, "placements": items}))
    edit(designer, "wave/first_stirrings", boss=4)
    done(designer.post("releases", json={"note": "A sharper blade", "note_zh": "刀刃加强"}))
    # From here on the last wave meets the queen, whose id comes first.
    done(designer.post("content/enemy", json={"id": "frost_queen", "name": "Frost Queen", "type": 5, "hp": 77}))
    edit(designer, "wave/first_stirrings", boss=-1)
    edit(designer, "enemy/furnace_stag", id="ember_stag")
    done(designer.post("content/wave", json={"id": "doomed", "number": 11, "boss": 5}))
    done(designer.delete("content/wave/doomed?version=1"))
    done(designer.post("releases", json={"note": "The queen"}))
    done(designer.post("releases/2/rollback", json={"note": "Too hard", "draft_too": False}))
    done(designer.post("releases", json={"note": "The queen again"}))
    unreleased = done(artist.post("sprites", files=picture("blue")))["hash"]
    edit(artist, "weapon/basic_blaster", projectile_sprite=unreleased)
    edit(designer, "tuning/tuning", wall_damage_k=0.35)


def play(api, loadout):
    done(api.post("me/daily-reward"))
    done(api.post("me/builds", json={"name": "我的 top", "note": "Mine", "loadout": loadout, "shared": True}))
    matches = [done(api.post("me/matches", json={"mode": mode})) for mode in ("gauntlet", *["ladder"] * 4)]
    done(api.patch(f"me/matches/{matches[1]['id']}", json={"saved": True}))
    done(api.get(f"me/matches/{matches[1]['id']}/duels/0"))


def save_a_preview(url, name):
    browser = Api(url, "")
    del browser.headers["Authorization"]

    def post(path, **form):
        return browser.post(url + path, data={**form, "csrfmiddlewaretoken": browser.cookies["csrftoken"]})

    browser.get(f"{url}/sign-in/")
    post("/sign-in/", username=name, password=PASSWORD)
    return done(post(f"/previews/matchup/save/?a={BLADE}&b={BLASTER}&index=3"))["url"].split("/")[-2]


def questions(apis):
    """Each as (who, path, body). They use only what the manual describes."""
    designer = apis["designer"]
    content = done(designer.get("releases/latest"))["content"]
    yield from (("designer", f"content/{kind}?limit=1000", None) for kind in content)
    for path in ("releases", "releases/draft", "releases/1/compare/3", "builds?limit=100", "leaderboards/rating"):
        yield "designer", path, None
    yield from (("designer", f"releases/{number}/catalogue", None) for number in (1, 2, 3))
    yield from (("designer", f"lab/jobs/{job['id']}", None) for job in done(designer.get("lab/jobs")))
    for build in content["build"]:
        yield "designer", "simulate", {"a": build, "b": BLADE, "map": "pit", "duels": 50, "seed": 7, "replay": "none"}
    for name in ("challenger", "defender"):
        yield from ((name, f"me/{path}", None) for path in ("builds", "items", "ledger", "matches", "settings"))


def ask(api, path, body):
    return done(api.post(path, json=body) if body else api.get(path))


def watched_duels(api):
    """Every duel of every match that this player may watch, by the path that leads to it."""
    for match in done(api.get("me/matches"))["items"]:
        for duel in done(api.get(f"me/matches/{match['id']}"))["watchable_duels"]:
            path = f"me/matches/{match['id']}/duels/{duel}"
            yield path, done(api.get(done(api.get(path))["data"]))


def make(checkout, folder):
    with tempfile.TemporaryDirectory() as scratch:
        home = Home(scratch, program=(sys.executable, str(checkout / "manage.py")), PYTHONPATH=str(checkout))
        try:
            url = home.serve().url
            home.evaluate(f"[User.objects.create_user(n, password={PASSWORD!r}, role=r) for n, r in {PEOPLE}.items()]")
            tokens = {name: home.run("token", name).splitlines()[-1] for name in PEOPLE}
            apis = {name: Api(url, token) for name, token in tokens.items()}
            designer = apis["designer"]
            design(designer, apis["artist"])
            play(apis["defender"], {"weapon_id": "basic_blaster"})
            play(apis["challenger"], {})
            shelved = save_a_preview(url, "challenger")
            for study, settings in STUDIES.items():
                done(designer.post(f"lab/{study}", json=settings))
            wait_for(lambda: {job["status"] for job in done(designer.get("lab/jobs"))} == {"done"})
            for export, name in (("pack", "pack.zip"), ("xlsx", "workbook.xlsx")):
                home.run("export_content", folder / name, "--format", export)
            home.run("backup", Path(scratch, "backup.zip"))
            shutil.copyfile(Path(scratch, "backup.zip"), folder / "backup.zip")
            # After the backup, so that a later version has to fight the unwatched duels itself.
            seen = {
                "tokens": tokens,
                "answers": [(name, path, body, ask(apis[name], path, body)) for name, path, body in questions(apis)],
                "duels": dict(watched_duels(apis["challenger"])),
                "shelved": {shelved: done(designer.get(f"{url}/replays/{shelved}/replay.json"))},
            }
        finally:
            home.close()
    (folder / "seen.json.gz").write_bytes(gzip.compress(json.dumps(seen).encode(), mtime=0))


if __name__ == "__main__":
    target = Path(__file__).resolve().parent / sys.argv[2]
    target.mkdir(exist_ok=True)
    make(Path(sys.argv[1]).resolve(), target)
