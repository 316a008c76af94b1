import signal

import pytest
import requests

from tests.operations.homes import free_port, wait_for

UNSEALED = "/sprites/drawn/screw-1-1.oldkey.png"
BURST = """
    from accounts.access.rate_limits import Busy, RateLimit
    from contextlib import suppress
    limit, admitted = RateLimit("test", "1/hour", burst=5), []
    with suppress(Busy): [admitted.append(limit.spend("someone")) for _ in range(3)]
    len(admitted)
"""


@pytest.mark.sqlite
def test_processes_count_together_on_redis_and_in_the_home_while_it_is_away(ready_home):
    port = free_port()
    home = ready_home(REDIS_URL=f"redis://127.0.0.1:{port}")
    redis = home.start_redis(port)
    servers = first, second = [home.serve("--no-worker") for _ in "ab"]

    def ask(server):
        return requests.get(server.url + UNSEALED)

    assert [home.evaluate(BURST) for _ in "ab"] == [3, 2]
    assert [ask(server).status_code for server in servers * 61] == [200] * 120 + [429] * 2
    assert 1 <= int(ask(first).headers["Retry-After"]) <= 60

    redis.send_signal(signal.SIGSTOP)
    # If each request waited for Redis, they would outlast the limit's minute and none would be refused.
    assert [ask(first).status_code for _ in range(121)] == [200] * 120 + [429]
    redis.kill()
    redis.wait()
    assert ask(second).status_code == 429
    for server in servers:
        assert server.log.read_text().count("Redis") == 1 and "Traceback" not in server.log.read_text()

    home.start_redis(port)
    wait_for(lambda: ask(first).ok)


@pytest.mark.sqlite
def test_processes_count_together_without_redis(ready_home):
    home = ready_home()
    assert [home.evaluate(BURST) for _ in "ab"] == [3, 2]
