import subprocess
import sys
from pathlib import Path

import pytest

from tests.operations.homes import ROOT, Api, picture


@pytest.mark.sqlite
@pytest.mark.mounts
def test_a_full_disk_is_reported_and_loses_nothing(ready_home):
    if sys.platform != "linux" or subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("needs the right to mount a small private disk")
    home = ready_home()
    token = home.token
    disk = home.folder / "disk"
    disk.mkdir()
    on_small_disk = f'mount -t tmpfs -o size=16m tmpfs {disk} && cp spinforge.sqlite3* {disk} && exec "$@"'
    home.program = ("unshare", "--mount", "sh", "-c", on_small_disk, "sh", sys.executable, str(ROOT / "manage.py"))
    home.environment["SPINFORGE_HOME"] = str(disk)
    server = home.serve("--no-worker")
    api = Api(server.url, token)
    assert api.post("content/shaft", json={"id": "before"}).ok

    filler = Path(f"/proc/{server.pid}/root{disk}/filler")
    with pytest.raises(OSError, match="No space"):
        filler.write_bytes(bytes(16 * 1024 * 1024))
    for answer in (api.post("content/shaft", json={"id": "during"}), api.post("sprites", files=picture("red"))):
        assert answer.status_code == 507 and "disk is full" in answer.json()["detail"]
    assert api.get("content/shaft/before").ok and api.get("content/shaft/during").status_code == 404

    filler.unlink()
    assert api.post("content/shaft", json={"id": "during"}).ok and api.post("sprites", files=picture("red")).ok
