"""Whole Spinforge installations in other processes, as an operator would run them."""

import io
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import textwrap
import time
import uuid
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
FROM_CHECKOUT = (sys.executable, str(ROOT / "manage.py"))
PASSWORD = "spinning-top-1"
LONGEST_WAIT = 180
# Below those that the system hands to outgoing connections and to servers that ask for any port.
PORTS = range(21_000, 32_768)
_twins = []


def free_port():
    """One that stays free. Holding its UDP twin for good keeps other test processes from choosing it too."""
    for port in PORTS:
        twin = socket.socket(type=socket.SOCK_DGRAM)
        with suppress(OSError), socket.socket() as probe:
            twin.bind(("127.0.0.1", port))
            probe.bind(("127.0.0.1", port))
            _twins.append(twin)
            return port
        twin.close()
    pytest.fail("no port is free")


def wait_for(condition):
    deadline = time.monotonic() + LONGEST_WAIT
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.05)
    return result


def megabytes(pid, figure):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{figure}:\s+(\d+) kB", status)[1]) * 1024 / 1e6


def picture(colour):
    png = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(png, "PNG")
    return {"file": ("picture.png", png.getvalue())}


def certify(folder):
    """Makes cert.pem and key.pem for localhost."""
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    files = ["-keyout", folder / "key.pem", "-out", folder / "cert.pem"]
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", *names, *files], check=True)
    return str(folder / "cert.pem")


class Home:
    def __init__(self, folder, postgres=False, program=FROM_CHECKOUT, copy_of=None, **environment):
        self.folder, self.program, self.processes = Path(folder), program, []
        self.folder.mkdir(parents=True, exist_ok=True)
        if copy_of:
            shutil.copytree(copy_of.folder, self.folder, dirs_exist_ok=True)
            self.token = copy_of.token
        inherited = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE")
        self.environment = {name: value for name, value in os.environ.items() if name not in inherited}
        if program == FROM_CHECKOUT:
            self.environment["DJANGO_SETTINGS_MODULE"] = "tests.frozen_starter.settings"
        self.environment |= {"SPINFORGE_HOME": str(folder), **environment}
        self.database = f"spinforge_{uuid.uuid4().hex}" if postgres else None
        if self.database:
            self.administer(f"CREATE DATABASE {self.database} TEMPLATE {copy_of.database if copy_of else 'DEFAULT'}")
            url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{self.database}")
            self.environment["DATABASE_URL"] = url.geturl()

    @staticmethod
    def administer(statement):
        import psycopg

        with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
            connection.execute(statement)

    def attempt(self, *arguments, **environment):
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment | environment, cwd=self.folder, capture_output=True, encoding="utf-8"
        )

    def run(self, *arguments, **environment):
        result = self.attempt(*arguments, **environment)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def evaluate(self, code):
        """Runs Python with every model imported, and returns the JSON of its last line."""
        *statements, last = textwrap.dedent(code).strip().splitlines()
        script = "\n".join([*statements, f"import json; print(json.dumps({last}, default=str))"])
        return json.loads(self.run("shell", "-v", "0", "-c", script))

    def admin_token(self, username="operator"):
        account = ("--username", username, "--email", "operator@example.com")
        self.run("createsuperuser", "--noinput", *account, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        return self.run("token", username).splitlines()[-1]

    def start(self, *arguments):
        log = self.folder / f"process-{len(self.processes)}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*self.program, *map(str, arguments)],
                env=self.environment,
                cwd=self.folder,
                stdout=output,
                stderr=output,
            )
        process.log = log
        self.processes.append(process)
        return process

    def serve(self, *options, port=None):
        port = port or free_port()
        server = self.start("serve", "--port", port, *options)
        wait_for(lambda: "is ready" in server.log.read_text() or server.poll() is not None)
        assert server.poll() is None, server.log.read_text()
        server.port, server.url = port, f"http://127.0.0.1:{port}"
        return server

    def start_redis(self, port):
        if not shutil.which("redis-server"):
            pytest.skip("needs redis-server on PATH")
        log = self.folder / f"redis-{len(self.processes)}.log"
        options = ["--bind", "127.0.0.1", "--port", str(port), "--dir", self.folder, "--save", "", "--logfile", log]
        self.processes.append(subprocess.Popen(["redis-server", *options]))
        wait_for(lambda: log.exists() and "Ready to accept" in log.read_text())
        return self.processes[-1]

    def start_nginx(self, port, backends):
        """With the configuration in docs/operating.md, on loopback. Returns its certificate."""
        if not shutil.which("nginx"):
            pytest.skip("needs nginx on PATH")
        (folder := self.folder / "nginx").mkdir()
        certificate = certify(folder)
        site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "operating.md").read_text(), re.S)[1]
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace("/etc/spinforge", str(folder))
        site = re.sub(r"(\s*server 127\S+;)+", "".join(f" server 127.0.0.1:{each};" for each in backends), site)
        scratch = "".join(
            f"{use}_temp_path {folder}/{use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        # As many connections as Debian's configuration gives one process.
        main = f"daemon off; master_process off; pid {folder}/nginx.pid; events {{ worker_connections 768; }}"
        (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {site} }}")
        self.processes.append(subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]))
        wait_for((folder / "nginx.pid").exists)
        return certificate

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
        if self.database:
            self.administer(f"DROP DATABASE {self.database} WITH (FORCE)")


class Api(requests.Session):
    def __init__(self, url, token):
        super().__init__()
        self.url, self.trust_env = url, False
        self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, path, **options):
        return super().request(
            method, path if path.startswith("http") else f"{self.url}/api/v1/{path}", timeout=120, **options
        )
