import re
import socket

import pytest
import requests

from tests.operations.homes import ROOT, free_port, wait_for
from workshop.site import paths


def submit(browser, url, **fields):
    page = browser.get(url)
    return browser.post(page.url, {**fields, "csrfmiddlewaretoken": browser.cookies["csrftoken"]})


def test_a_site_open_to_the_network_mails_a_reset_link_and_tidies_up(ready_home, post_office):
    port, name = free_port(), socket.gethostname()
    office = post_office("smtp+tls")
    mail = {"SMTP_URL": office.url, "SSL_CERT_FILE": office.certificate, "SPINFORGE_MAIL_FROM": "forge@example.com"}
    home = ready_home(**mail, SPINFORGE_URL=f"http://Forge.test:{port}/")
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
    [letter] = office.letters
    assert (letter["From"], letter["To"]) == ("forge@example.com", "top@example.com")
    assert "陀螺王" in letter.get_content()
    path = re.search(rf"http://forge.test:{port}(/reset/\S+)", letter.get_content())[1]
    chosen = dict.fromkeys(("new_password1", "new_password2"), "another-top-22")
    assert submit(browser, server.url + path, **chosen).url == f"{server.url}/play/"
    wait_for(lambda: not home.evaluate('Session.objects.filter(pk="old").exists()'))


@pytest.mark.sqlite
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


def test_mail_also_goes_to_a_server_that_speaks_only_tls(new_home, post_office):
    office = post_office("smtps")
    new_home().run("sendtestemail", "top@example.com", SMTP_URL=office.url, SSL_CERT_FILE=office.certificate)
    assert [letter["To"] for letter in office.letters] == ["top@example.com"]


@pytest.mark.sqlite
@pytest.mark.parametrize("content", [b"", bytes(67)])
def test_an_empty_secret_key_is_named(new_home, content):
    home = new_home(postgres=False)
    (key := home.folder / "secret_key").write_bytes(content)
    refused = home.attempt("setup")
    assert refused.returncode == 1 and refused.stderr.startswith(f"The secret key in {key} is empty")


def test_a_pipe_gets_utf_8_whatever_its_code_page(ready_home):
    home = ready_home(PYTHONIOENCODING="cp1252")
    assert "备份.zip" in home.run("backup", "备份.zip")
    assert "陀螺" in home.attempt("restore", "陀螺.zip").stderr


def test_a_checkouts_safety_backups_lie_outside_it(tmp_path):
    outer, inner = paths.safety_backups(ROOT), paths.safety_backups(ROOT / "homes" / ROOT.name)
    assert outer != inner and not outer.is_relative_to(ROOT) and not inner.is_relative_to(ROOT)
    assert paths.safety_backups(tmp_path) == tmp_path / "backups"
