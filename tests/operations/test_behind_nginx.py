"""The set-up of docs/operating.md, with the nginx configuration taken from that page."""

import os
import re
import shutil
import subprocess

import pytest
import requests

from tests.operations.homes import PASSWORD, ROOT, Api, certify, free_port, picture, wait_for


@pytest.fixture
def nginx(tmp_path):
    if not shutil.which("nginx"):
        pytest.skip("needs nginx on PATH")
    processes = []

    def start(port, backends):
        certificate = certify(tmp_path)
        site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "operating.md").read_text(), re.S)[1]
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace("/etc/spinforge", str(tmp_path))
        site = site.replace(":8001;", f":{backends[0]};").replace(":8002;", f":{backends[1]};")
        scratch = "".join(
            f"{use}_temp_path {tmp_path}/{use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        main = f"daemon off; master_process off; pid {tmp_path}/nginx.pid; events {{}}"
        (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {site} }}")
        processes.append(subprocess.Popen(["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"]))
        wait_for((tmp_path / "nginx.pid").exists)
        return certificate

    yield start
    for process in processes:
        process.terminate()
        process.wait()


@pytest.mark.postgres
def test_two_web_processes_and_a_worker_serve_one_team_over_https(nginx, new_home, tmp_path):
    port, redis_port = free_port(), free_port()
    url = f"https://localhost:{port}"
    shared = {
        "SPINFORGE_URL": url,
        "SPINFORGE_SECRET_KEY": os.urandom(32).hex(),
        "SPINFORGE_MEDIA": str(tmp_path / "media"),
        "REDIS_URL": f"redis://127.0.0.1:{redis_port}/9",
    }
    first = new_home(postgres=True, **shared)
    first.start_redis(redis_port)
    second, worker = (new_home(postgres=False, DATABASE_URL=first.environment["DATABASE_URL"], **shared) for _ in "ab")
    certificate = nginx(port, [home.serve("--no-worker").port for home in (first, second)])
    worker.start("worker")
    assert "no issues" in first.run("check", "--deploy", "--fail-level", "WARNING")

    api = Api(url, first.admin_token())
    api.verify = certificate
    sprite = api.post("sprites", files=picture("blue")).json()["hash"]
    assert all(api.get(f"sprites/{sprite}").ok for _ in range(4))
    job = api.post("lab/matchup", json={"build": "default_blade", "opponent": "default_blaster", "duels": 500}).json()
    wait_for(lambda: api.get(f"lab/jobs/{job['id']}").json()["status"] == "done")

    browser = requests.Session()
    browser.verify, browser.trust_env = certificate, False
    assert browser.get(f"{url}/sign-in/").headers["Strict-Transport-Security"] == "max-age=31536000"
    form = {"username": "operator", "password": PASSWORD, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    assert browser.post(f"{url}/sign-in/", form, headers={"Origin": url}).url == f"{url}/workshop/activity/"
    assert all(cookie.secure for cookie in browser.cookies)
    assert all("Standard Blade" in browser.get(f"{url}/workshop/edit/weapon/").text for _ in range(4))
