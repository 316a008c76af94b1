import pytest

from tests.operations.homes import Api, free_port, picture, wait_for
from tests.sounds import pitch_of, tone

EVERY_ROW = """
    from django.apps import apps
    {m._meta.label: sorted(map(canonical, m._base_manager.values_list())) for m in apps.get_models()}
""".replace("canonical", "lambda row: json.dumps(row, sort_keys=True, default=str)")


@pytest.mark.parametrize(("from_postgres", "to_postgres"), [(False, False), (False, True), (True, False)])
def test_a_backup_of_a_running_site_restores_whole(ready_home, new_home, from_postgres, to_postgres):
    source, target = ready_home(postgres=from_postgres), new_home(postgres=to_postgres)
    server = source.serve("--no-worker")
    api = Api(server.url, source.token)
    sprite = api.post("sprites", files=picture("red")).json()["hash"]
    assert api.patch("content/wheel/default_top", json={"version": 1, "sprite": sprite, "name_zh": "烈焰輪"}).ok
    sound = api.post("sounds", files={"file": ("zap.wav", tone(660))}).json()["hash"]
    assert api.post("branches", json={"name": "later"}).ok
    assert api.post("content/shaft?branch=later", json={"id": "unfinished"}).ok
    assert api.post("me/builds", json={"name": "Mine", "loadout": {}}).ok
    assert api.post("me/daily-reward").ok and api.post("me/matches", json={"mode": "ladder"}).ok
    source.run("backup", source.folder / "copy.zip")

    target.run("restore", source.folder / "copy.zip")
    assert target.evaluate(EVERY_ROW) == source.evaluate(EVERY_ROW)
    restored = Api(target.serve("--no-worker").url, source.token)
    assert restored.get(f"sprites/{sprite}").content == api.get(f"sprites/{sprite}").content
    assert pitch_of(restored.get(f"sounds/{sound}").content) == 660
    assert restored.post("content/shaft", json={"id": "after_restore"}).status_code == 201
    assert restored.post("branches/later/merge").ok and restored.get("content/shaft/unfinished").ok


def test_restoring_keeps_what_it_replaces_and_refuses_a_cut_file(new_home):
    home = new_home()
    home.run("setup")
    backup = home.folder / "copy.zip"
    home.run("backup", backup)
    home.admin_token()

    cut = home.folder / "cut.zip"
    cut.write_bytes(backup.read_bytes()[:-200])
    refused = home.attempt("restore", cut)
    assert refused.returncode and "not a whole Spinforge backup" in refused.stderr

    home.run("restore", backup)
    assert home.evaluate("User.objects.count()") == 0
    [kept] = (home.folder / "backups").iterdir()
    home.run("restore", kept)
    assert home.evaluate("User.objects.count()") == 1


def test_an_upgrade_backs_up_first_and_the_older_backup_still_opens(ready_home, new_home):
    home, other = ready_home(), new_home()
    home.run("migrate", "battle", "zero")
    assert "Backed up" in home.run("setup")
    [backup] = (home.folder / "backups").iterdir()
    other.run("restore", backup)
    assert other.evaluate("[User.objects.count(), Match.objects.count()]") == [1, 0]


def test_two_first_starts_both_serve_and_no_restore_runs_until_both_stop(new_home):
    home = new_home()
    # With PostgreSQL, each process of a site may have a home of its own.
    url = home.environment.get("DATABASE_URL")
    homes = [new_home(postgres=False, DATABASE_URL=url) if url else home for _ in "ab"]
    servers = [each.start("serve", "--no-worker", "--port", free_port()) for each in homes]
    wait_for(lambda: all("is ready" in server.log.read_text() or server.poll() is not None for server in servers))
    logs = "".join(server.log.read_text() for server in servers)
    assert logs.count("is ready") == 2 and logs.count("starter content") == 1 and "Backed up" not in logs, logs

    home.run("backup", "copy.zip")
    for server in servers:
        refused = home.attempt("restore", "copy.zip")
        assert refused.returncode == 1 and "This site is running" in refused.stderr
        server.kill()
        server.wait()
    assert "Restored" in home.run("restore", "copy.zip")
