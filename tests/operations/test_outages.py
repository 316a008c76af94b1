from tests.operations.homes import Api, free_port, wait_for

DUELS = {"build": "default_blade", "opponent": "default_blaster", "duels": 100}


def test_a_redis_outage_is_logged_in_a_few_lines_and_its_jobs_run_afterwards(ready_home):
    port = free_port()
    home = ready_home(REDIS_URL=f"redis://127.0.0.1:{port}")
    server, worker = home.serve("--no-worker"), home.start("worker", "--threads", 4)
    api = Api(server.url, home.token)
    job = api.post("lab/matchup", json=DUELS).json()
    wait_for(lambda: "cannot be reached" in worker.log.read_text() and "reading from queue" in worker.log.read_text())

    home.start_redis(port)
    wait_for(lambda: api.get(f"lab/jobs/{job['id']}").json()["status"] == "done")
    lines = worker.log.read_text().splitlines()
    assert len(lines) <= 4 and all("Connection refused" in line for line in lines), lines
