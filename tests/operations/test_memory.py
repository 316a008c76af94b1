import platform
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from battle.simulator import warm_up
from tests.operations.homes import megabytes
from workshop.art.drawing.arenas import floor, rim
from workshop.art.pictures import recipe_url


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs Linux with glibc")
def test_arenas_asked_for_at_once_take_the_memory_of_one_and_give_it_back(ready_home):
    warm_up()  # Or the server would load the simulator in the middle of this.
    server = ready_home(postgres=False).serve("--no-worker")
    assert requests.get(f"{server.url}/api/v1/releases/latest").ok
    before = megabytes(server.pid, "VmRSS")
    urls = [server.url + recipe_url(painter.recipe(look, 1)) for painter in (floor, rim) for look in range(4)]
    with ThreadPoolExecutor(len(urls)) as browser:
        assert all(answer.ok for answer in browser.map(requests.get, urls))
    assert megabytes(server.pid, "VmHWM") < before + 60 and megabytes(server.pid, "VmRSS") < before + 20
