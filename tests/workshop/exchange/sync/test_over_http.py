from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from accounts.models import ApiToken
from tests.helpers import saved, store_sprite, update
from tests.images import animated, square
from tests.syncing import BLADE, TOP, Checkout
from workshop.art import sprite_bytes
from workshop.models import Batch
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft
from workshop.store.opening import open_draft


def test_a_token_syncs_with_its_users_rights(live_server, starter, designer, artist, player, tmp_path, monkeypatch):
    repo = Checkout(tmp_path / "content", "--site", live_server.url)
    for token, cause in [("", "Set SPINFORGE_TOKEN"), ("wrong", "does not accept"), (ApiToken.issue(player), "403")]:
        monkeypatch.setenv("SPINFORGE_TOKEN", token)
        assert cause in repo.refusal()

    monkeypatch.setenv("SPINFORGE_TOKEN", ApiToken.issue(artist))
    update("weapon", "basic_blade", sprite=(moving := store_sprite(animated(), None)))
    repo.sync()
    assert (repo / f"sprites/{moving}.png").read_bytes() == sprite_bytes(moving)
    (repo / "sprites/top.png").write_bytes(square("teal"))
    repo.edit(TOP, sprite="top.png")
    assert repo.sync() == ["update wheel.default_top"]
    repo.edit(BLADE, base_damage=7)
    assert f"{BLADE}: weapon.basic_blade.base_damage: Only a designer" in repo.refusal()

    monkeypatch.setenv("SPINFORGE_TOKEN", ApiToken.issue(designer))
    update("weapon", "basic_blade", base_damage=9)
    assert "Both sides changed it" in repo.refusal()
    repo.sync("--prefer", "file")
    assert (saved("weapon", "basic_blade")["base_damage"], Batch.objects.latest("pk").user) == (7, designer)
    assert Checkout(repo.root).sync() == []

    assert "404" in repo.refusal("--branch", "spring")
    create_branch(Draft(), None, "spring")
    repo.edit(BLADE, price=3)
    repo.sync("--branch", "spring")
    assert open_draft("spring").get("weapon", "basic_blade")["price"] == 3 != saved("weapon", "basic_blade")["price"]


def test_a_redirect_is_not_followed(db, tmp_path, monkeypatch):
    asked = []

    class Moved(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(307)
            self.send_header("Location", f"http://localhost:{self.server.server_port}/elsewhere")
            self.end_headers()

    monkeypatch.setenv("SPINFORGE_TOKEN", "secret")
    with HTTPServer(("127.0.0.1", 0), Moved) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            refusal = Checkout(tmp_path, "--site", f"http://127.0.0.1:{server.server_port}").refusal()
        finally:
            server.shutdown()
    assert "redirects to" in refusal and len(asked) == 1
