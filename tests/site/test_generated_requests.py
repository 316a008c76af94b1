import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.operations.conftest import new_home  # noqa: F401

# A longer hunt: API_SEED=2 API_EXAMPLES=100 API_PHASES=coverage,fuzzing pytest -m slow THIS_FILE
OPTIONS = {
    "--seed": os.environ.get("API_SEED", "1"),
    "--max-examples": os.environ.get("API_EXAMPLES", "10"),
    "--phases": os.environ.get("API_PHASES", "examples,fuzzing"),
    "--checks": "not_a_server_error",
    "--generation-database": "none",
    "--suppress-health-check": "all",
    "--request-timeout": "120",
}


def assert_no_server_error(server, folder, token, *options):
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json", *options]
    command += [f"{name}={value}" for name, value in OPTIONS.items()]
    command += ["--header", f"Authorization: Bearer {token}"] if token else []
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    print(result.stdout[-1500:])
    assert result.returncode == 0, f"{result.stdout[-6000:]}\n{server.log.read_text()[-3000:]}"


@pytest.mark.slow
@pytest.mark.parametrize("who", ["visitor", "player", "admin"])
def test_schemathesis_finds_no_server_error(served, tmp_path, who):
    token = served.token if who == "admin" else None
    if who == "player":
        token = served.home.evaluate('ApiToken.issue(User.objects.create_user("player"))')
    # Every kind has the same guard, so one shows what outsiders meet.
    options = [] if who == "admin" else ["--exclude-path-regex", "/content/(?!wheel)"]
    assert_no_server_error(served, tmp_path, token, *options)


@pytest.mark.slow
def test_nor_with_paths_that_name_real_things(new_home, tmp_path):  # noqa: F811
    """A made-up branch, player, build or season is a 404 before the rest of the request is used."""
    home = new_home()
    home.run("setup")
    operations = home.evaluate("from tests.site.real_paths import in_a_new_world\nin_a_new_world()")
    # It reads this file from the folder that it runs in.
    with (tmp_path / "schemathesis.toml").open("w") as settings:
        for name, (token, arguments) in operations.items():
            print(f'[[operations]]\ninclude-name = "{name}"\nheaders.Authorization = "Bearer {token}"', file=settings)
            print(
                *(f'parameters."path.{key}" = {json.dumps(value)}' for key, value in arguments), sep="\n", file=settings
            )
    chosen = [f"--include-name={name}" for name in operations]
    assert_no_server_error(home.serve("--no-worker"), tmp_path, None, *chosen)
    assert home.evaluate("[Season.objects.count(), User.objects.exclude(banned_at=None).count()]") == [2, 2]
