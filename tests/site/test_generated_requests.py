import os
import subprocess
import sys
from pathlib import Path

import pytest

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


@pytest.mark.slow
@pytest.mark.parametrize("who", ["visitor", "player", "admin"])
def test_schemathesis_finds_no_server_error(served, tmp_path, who):
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{served.url}/api/v1/openapi.json"]
    command += [f"{name}={value}" for name, value in OPTIONS.items()]
    if who != "admin":
        # Every kind has the same guard, so one shows what outsiders meet.
        command += ["--exclude-path-regex", "/content/(?!wheel)"]
    if who == "player":
        token = served.home.evaluate('ApiToken.issue(User.objects.create_user("player"))')
    if who != "visitor":
        command += ["--header", f"Authorization: Bearer {token if who == 'player' else served.token}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(result.stdout[-1500:])
    assert result.returncode == 0, f"{result.stdout[-6000:]}\n{served.log.read_text()[-3000:]}"
