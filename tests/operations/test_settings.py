import email
import re
import socket
import socketserver
import threading
from base64 import b64decode
from email.policy import default

import pytest
import requests

from tests.operations.homes import free_port, wait_for


class Postman(socketserver.StreamRequestHandler):
    """As much of SMTP as sending one letter takes."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb, reply = line[:4].upper(), b"250 fine"
            if verb == b"EHLO":
                reply = b"250-hello\r\n250 AUTH PLAIN"
            elif verb == b"AUTH":
                self.server.credentials, reply = b64decode(line.split()[-1]), b"235 welcome"
            elif verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                letter = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.letters.append(email.message_from_bytes(letter, policy=default))
            self.wfile.write(reply + b"\r\n")


@pytest.fixture
def post_office():
    with socketserver.TCPServer(("127.0.0.1", 0), Postman) as server:
        server.letters = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def submit(browser, url, **fields):
    page = browser.get(url)
    return browser.post(page.url, {**fields, "csrfmiddlewaretoken": browser.cookies["csrftoken"]})


def test_a_site_open_to_the_network_mails_a_reset_link_and_tidies_up(new_home, post_office):
    port, name = free_port(), socket.gethostname()
    smtp = f"smtp://forge:p%40ss@127.0.0.1:{post_office.server_address[1]}"
    home = new_home(SMTP_URL=smtp, SPINFORGE_MAIL_FROM="forge@example.com", SPINFORGE_URL=f"http://Forge.test:{port}/")
    home.run("setup")
    home.evaluate("""
        User.objects.create_user("陀螺王", "top@example.com")
        Session.objects.create(session_key="old", expire_date="2020-01-01T00:00Z").pk
    """)
    server = home.serve("--host", "0.0.0.0", "--no-worker", port=port)
    for host, status in ((name, 200), ("forge.test", 200), ("elsewhere.test", 400)):
        assert requests.get(f"{server.url}/healthz", headers={"Host": f"{host}:{port}"}).status_code == status

    browser = requests.Session()
    browser.headers["Accept-Language"] = "zh-CN"
    assert submit(browser, f"{server.url}/forgot-password/", email="top@example.com").ok
    [letter] = post_office.letters
    assert (letter["From"], letter["To"]) == ("forge@example.com", "top@example.com")
    assert post_office.credentials == b"\0forge\0p@ss" and "陀螺王" in letter.get_content()
    path = re.search(rf"http://forge.test:{port}(/reset/\S+)", letter.get_content())[1]
    chosen = dict.fromkeys(("new_password1", "new_password2"), "another-top-22")
    assert submit(browser, server.url + path, **chosen).url == f"{server.url}/play/"
    wait_for(lambda: not home.evaluate('Session.objects.filter(pk="old").exists()'))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SPINFORGE_URL", "forge.example"),
        ("SPINFORGE_URL", "https://example.com/forge"),
        ("SPINFORGE_TIME_ZONE", "Beijing"),
        ("SMTP_URL", "smtp://me:hunter2@mail:port"),
    ],
)
def test_a_setting_that_cannot_work_is_named(new_home, name, value):
    refused = new_home(postgres=False).attempt("setup", **{name: value})
    assert refused.returncode and refused.stderr.startswith(name) and "hunter2" not in refused.stderr


def test_what_keeps_a_command_from_starting_is_named_without_a_traceback(new_home):
    home = new_home()
    for attempt, cause in (
        (home.attempt("setup", SPINFORGE_HOME=__file__), "SPINFORGE_HOME must be a folder"),
        (home.attempt("setup", DATABASE_URL="user:secret@host"), "DATABASE_URL must be like"),
        (home.attempt("serve", "--port", "99999"), "--port must be from 1 to 65535"),
        (home.attempt("createsuperuser", "--noinput", "--username", "boss"), "Run `spinforge setup` first"),
    ):
        assert attempt.returncode == 1 and cause in attempt.stderr
        assert "Traceback" not in attempt.stderr and "secret" not in attempt.stderr
