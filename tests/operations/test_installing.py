import re
import shutil
import subprocess
import sys
import venv

import pytest
import requests

from battle.engine.jit import cache_folder
from tests.operations.homes import ROOT, Api, wait_for


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_does_the_main_job(new_home, tmp_path, source):
    programs = tmp_path / "environment" / "bin"
    venv.create(programs.parent, with_pip=True)
    install = [programs / "pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt", source(tmp_path)]
    subprocess.run(install, check=True)
    # One source is enough to show a first start. What it compiles then serves the other, and the rest of the tests.
    empty_cache = {"XDG_CACHE_HOME": str(tmp_path / "cache")} if source is wheel else {}
    home = new_home(postgres=False, program=(str(programs / "spinforge"),), **empty_cache)
    server = home.serve()
    if empty_cache:
        assert requests.get(f"{server.url}/previews/matchup/").headers["X-Waiting-For"] == "simulator"

    page = requests.get(f"{server.url}/gallery/?q=標準", cookies={"django_language": "zh-hant"}).text
    assert "標準刀刃陀螺" in page and "排行榜" in page
    for path in set(re.findall(r'(?:src|href)="(/static/[^"#]+)', page)):
        assert requests.get(server.url + path).ok, path

    api = Api(server.url, home.admin_token())
    duels = {"a": "default_blade", "b": "default_blaster", "duels": 200}
    before = api.post("simulate", json=duels).json()["a_wins"]
    if empty_cache and not any(cache_folder().rglob("*.nbc")):
        shutil.copytree(tmp_path / "cache" / "spinforge" / cache_folder().name, cache_folder(), dirs_exist_ok=True)
    assert api.patch("content/weapon/basic_blade", json={"version": 1, "base_damage": 11}).ok
    assert api.post("simulate", json=duels).json()["a_wins"] > before
    job = api.post("lab/matchup", json={"build": "default_blade", "opponent": "default_blaster", "duels": 500}).json()
    wait_for(lambda: api.get(f"lab/jobs/{job['id']}").json()["status"] == "done")
