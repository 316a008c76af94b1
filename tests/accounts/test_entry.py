import re
from urllib.parse import urlsplit

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.access.rate_limits import RateLimit
from accounts.models import ApiToken, Invitation, Role, SitePolicy, User
from accounts.pages import entry
from accounts.players.first_admin import first_admin_path
from accounts.players.housekeeping import tidy
from accounts.players.membership import invite
from tests.helpers import PASSWORD

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "another-good-one-2"


def register(client, username, path="/sign-up/", **more):
    return client.post(path, {"username": username, "password1": PASSWORD, "password2": PASSWORD, **more})


def sign_in(username, password=PASSWORD, **more):
    return Client().post("/sign-in/", {"username": username, "password": password}, **more)


def choose_password(path):
    client = Client()
    form = client.get(path)
    if form.status_code != 302:
        return form
    return client.post(form.url, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})


def link_in(response):
    return urlsplit(response.context["link"]).path


@pytest.mark.parametrize("name", ["abc", "陀螺侠", "a" * 20, "Zoë_9-x"])
def test_sign_up_makes_a_signed_in_player_with_every_table(client, name):
    client.cookies["django_language"] = "nl"
    assert register(client, name, role="admin").status_code == 302
    user = User.objects.get()
    assert (user.username, user.display_name, user.role) == (name, name, Role.PLAYER)
    assert (user.stats.level, user.position.scene, user.settings.language) == (1, "", "nl")
    assert user.logins.get().streak == 1
    assert client.get("/wallet/").status_code == 200
    assert name in client.get(user.get_absolute_url()).text


@pytest.mark.parametrize(
    "name", ["ab", "a" * 21, "a b c", "<b>x</b>", "a\0bc", "PLAYER", "ｐｌａｙｅｒ", "x" * 100_000]
)
def test_bad_or_taken_names_are_refused_by_field(client, player, name):
    assert list(register(client, name).context["form"].errors) == ["username"]
    assert User.objects.count() == 1


@pytest.mark.parametrize(("target", "reached"), [("/wallet/", "/wallet/"), ("//example.org/", "/"), ("wallet", "/")])
def test_sign_up_only_returns_to_this_site(client, target, reached):
    assert register(client, "newcomer", next=target).url == reached


def test_sign_in_ignores_case(player):
    assert sign_in("PLAYER").status_code == 302


def test_five_failures_pause_one_name_at_one_address_however_it_is_spelt(clock, player, stranger):
    for name in ("player", "Player", "PLAYER", "plaYer", "playeR"):
        sign_in(name, "wrong")
    paused = sign_in("pLayer")
    assert paused.status_code == 429
    assert "15 minutes" in paused.text
    assert sign_in("stranger").status_code == 302
    assert sign_in("player", REMOTE_ADDR="127.0.0.2").status_code == 302


@pytest.mark.parametrize(
    ("path", "field", "rest"),
    [
        ("/account/data/", "password", {}),
        ("/account/security/", "password", {"email": "thief@example.org"}),
        ("/account/security/", "old_password", {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}),
    ],
)
def test_an_open_session_allows_only_five_guesses_at_the_password(client_of, player, path, field, rest):
    client = client_of(player)
    guesses = [*["wrong-guess"] * 5, PASSWORD]
    assert [client.post(path, {field: guess, **rest}).status_code for guess in guesses] == [200] * 4 + [429] * 2
    assert User.objects.values_list("password", "email").get() == (player.password, "")
    assert not re.search(f"wrong-guess|{PASSWORD}|{NEW_PASSWORD}", str(list(AccessAttempt.objects.values())))


def test_one_address_cannot_sign_up_without_end(monkeypatch):
    monkeypatch.setattr(entry, "SIGN_UPS", RateLimit("test", "2/hour", refusal=entry.SIGN_UPS.refusal))
    assert [register(Client(), name).status_code for name in ("x", "one", "two")] == [200, 302, 302]
    refused = register(Client(), "three")
    assert refused.status_code == 429 and "Too many accounts" in refused.text and 'value="three"' in refused.text
    assert register(Client(REMOTE_ADDR="127.0.0.2"), "three").status_code == 302


def test_housekeeping_clears_only_what_has_expired(clock, client_of, admin):
    def traces():
        return [model.objects.count() for model in (Session, Invitation, AccessAttempt)]

    client_of(admin)
    invite(admin, Role.ARTIST)
    sign_in("admin", "wrong")
    clock.skip(minutes=14)
    tidy()
    assert traces() == [1, 1, 1]
    clock.skip(days=15)
    tidy()
    assert traces() == [0, 0, 0]


def test_closed_sign_up_still_takes_one_person_by_invitation(client, client_of, admin):
    boss = client_of(admin)
    boss.post("/workshop/people/sign-up/")
    assert register(client, "walk_in").status_code == 403
    link = link_in(boss.post("/workshop/people/", {"role": "artist"}))
    assert register(client, "ab", link).status_code == 200
    assert register(client, "painter", link).status_code == 302
    assert register(Client(), "second", link).status_code == 404
    assert dict(User.objects.values_list("username", "role")) == {"admin": "admin", "painter": "artist"}
    boss.post("/workshop/people/sign-up/", {"open": ""})
    assert SitePolicy.current().sign_up_open


def test_an_invitation_raises_an_account_but_never_lowers_one(client_of, admin, player):
    link = link_in(client_of(admin).post("/workshop/people/", {"role": "designer"}))
    client_of(admin).post(link)
    client_of(player).get(link)
    assert set(User.objects.values_list("role", flat=True)) == {"admin", "player"}
    client_of(player).post(link)
    assert set(User.objects.values_list("role", flat=True)) == {"admin", "designer"}


@pytest.mark.parametrize("ending", ["expires", "revoked", "its admin is demoted"])
def test_an_invitation_dies(clock, client, client_of, admin, new_player, ending):
    link = link_in(client_of(admin).post("/workshop/people/", {"role": "admin"}))
    other = client_of(new_player("other", role=Role.ADMIN))
    assert client.get(link).status_code == 200
    if ending == "expires":
        clock.skip(days=7)
    elif ending == "revoked":
        other.post(f"/workshop/people/invitations/{admin.invitations.get().id}/revoke/")
    else:
        other.post(f"/workshop/people/{admin.pk}/role/", {"role": "player"})
    assert register(client, "late", link).status_code == 404


def test_the_first_admins_link_works_once(client):
    link = first_admin_path()
    assert register(client, "guesser", "/first-admin/0123/").status_code == 404
    assert register(client, "founder", link).status_code == 302
    assert register(Client(), "second", link).status_code == 404
    assert User.objects.get().is_admin
    assert first_admin_path() is None


def test_createsuperuser_makes_an_admin_who_is_also_a_player(monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--username", "Boss", "--email", "boss@example.org")
    user = User.objects.get()
    assert (user.role, user.email, user.stats.level) == ("admin", "boss@example.org", 1)
    assert sign_in("boss").status_code == 302
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", "--noinput", "--username", "BOSS", "--email", "")


def test_an_admins_reset_link_works_once_and_lifts_the_pause_and_revokes_tokens(client_of, admin, player):
    ApiToken.issue(player)
    for _ in range(5):
        sign_in("player", "wrong")
    link = link_in(client_of(admin).post(f"/workshop/people/{player.pk}/reset-link/"))
    assert choose_password(link).status_code == 302
    assert choose_password(link).status_code == 404
    assert not player.tokens.exists()
    assert sign_in("player", NEW_PASSWORD).status_code == 302


def test_reset_by_mail_tells_nothing_and_cannot_flood(client, settings, mailoutbox, new_player):
    settings.MAIL_IS_SET_UP = True
    new_player("forgetful", email="me@example.org")
    for address in ("nobody@example.org", "ME@example.org", "me@example.org"):
        assert "a link is on its way" in client.post("/forgot-password/", {"email": address}).text
    [mail] = mailoutbox
    choose_password(re.search(r"http://testserver(\S+)", mail.body)[1])
    assert sign_in("forgetful", NEW_PASSWORD).status_code == 302


def test_without_mail_the_page_points_to_an_admin(client, mailoutbox, new_player):
    new_player("forgetful", email="me@example.org")
    assert "Ask an admin" in client.post("/forgot-password/", {"email": "me@example.org"}).text
    assert not mailoutbox
