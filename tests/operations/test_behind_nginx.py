"""The set-up of docs/operating.md, with the nginx configuration taken from that page."""

import os

import pytest
import requests

from tests.operations.homes import PASSWORD, Api, free_port, picture, wait_for


@pytest.mark.postgres
def test_two_web_processes_and_a_worker_serve_one_team_over_https(new_home, tmp_path):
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
    certificate = first.start_nginx(port, [home.serve("--no-worker").port for home in (first, second)])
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
