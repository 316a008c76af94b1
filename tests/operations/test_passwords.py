import pytest

from accounts.access.rate_limits import RateLimit
from accounts.models import User
from accounts.pages import passwords
from tests.helpers import PASSWORD
from tests.operations.homes import free_port

SENT, NOT_SENT = "a link is on its way", "The mail could not be sent"


@pytest.fixture
def office(post_office, settings, monkeypatch, db):
    office = post_office("smtp+tls")
    monkeypatch.setenv("SSL_CERT_FILE", office.certificate)
    monkeypatch.setattr(passwords, "RESET_REQUESTS", RateLimit("test", "5/hour", refusal="Too many links"))
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "localhost", office.port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "forge", "p@ss"
    settings.MAIL_IS_SET_UP = settings.EMAIL_USE_TLS = True
    User.objects.create_user("forgetful", "top@example.com")
    return office


def ask(client, address="top@example.com"):
    return client.post("/forgot-password/", {"email": address})


@pytest.mark.parametrize("step", ["sign-in", "recipient", "letter"])
def test_a_refused_mail_is_admitted_and_can_be_asked_for_again(client, office, step):
    office.refuses = step
    failed = ask(client)
    assert failed.status_code == 503 and NOT_SENT in failed.text and SENT not in failed.text
    assert 'value="top@example.com"' in failed.text

    office.refuses = None
    assert SENT in ask(client).text and SENT in ask(client).text
    assert [letter["To"] for letter in office.letters] == ["top@example.com"]


@pytest.mark.parametrize(("step", "answer"), [(None, SENT), ("sign-in", NOT_SENT), ("recipient", NOT_SENT)])
def test_an_address_without_an_account_gets_the_same_answer(client, office, step, answer):
    office.refuses = step
    assert answer in ask(client, "nobody@example.com").text
    assert not office.letters


def test_no_mail_goes_to_a_server_that_is_unproven_or_down(client, office, settings, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert NOT_SENT in ask(client).text
    settings.EMAIL_PORT = free_port()
    assert NOT_SENT in ask(client).text and NOT_SENT in ask(client, "nobody@example.com").text


def test_one_network_cannot_keep_the_mail_server_busy(client, office):
    assert [ask(client, "nobody@example.com").status_code for _ in range(6)] == [200] * 5 + [429]


@pytest.mark.parametrize(("choice", "status"), [({}, 401), ({"keep_tokens": "on"}, 200)])
def test_a_new_password_revokes_tokens_unless_they_are_kept(client_of, api_of, player, choice, status):
    browser = client_of(player)
    assert "keep_tokens" not in browser.get("/account/security/").text
    api = api_of(player)
    assert "keep_tokens" in browser.get("/account/security/").text
    change = {"old_password": PASSWORD, "new_password1": "a-new-one-22", "new_password2": "a-new-one-22", **choice}
    page = browser.post("/account/security/", change, follow=True)
    assert ("Your API tokens are revoked" in page.text) == (not choice)
    assert api.get("/api/v1/me").status_code == status
