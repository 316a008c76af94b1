import io
import re

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image

from accounts.access import once
from accounts.models import Tap, User
from battle.game.pages import ladder as views
from battle.models import Match
from tests.battle.game.game import at_once, build_for, house
from tests.helpers import PASSWORD, saved
from tests.images import upload

SIGN_UP = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
HTMX = {"HX-Request": "true", "Idempotency-Key": "1-2-3-4"}


def form_on(client, path, **typed):
    return {"csrfmiddlewaretoken": re.search(r'"csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1], **typed}


def twin_of(client):
    """The same browser, before an answer has changed its cookies."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("path", ["/play/ladder/", "/play/gauntlet/"])
def test_taps_at_one_moment_play_one_match(player, client_of, path):
    build_for(player)
    browser = client_of(player)
    form = form_on(browser, "/play/")
    answers = at_once(*(lambda: twin_of(browser).post(path, form) for _tap in range(4)))
    assert {answer.url for answer in answers} == {f"/play/matches/{Match.objects.get().pk}/?watch"}
    browser.post(path, form_on(browser, "/play/"))
    assert Match.objects.count() == 2


def test_a_repeated_copy_and_delete_each_happen_once_and_say_so(player, client_of):
    browser = client_of(player)

    def tap_twice(path):
        form = form_on(browser, "/play/")
        return [browser.post(path, form, follow=True).text for _tap in range(2)][-1]

    assert tap_twice(f"/builds/{house('House Blade').pk}/copy/").count("Copied to your builds") == 1
    assert "Build deleted" in tap_twice(f"/builds/{player.builds.get().pk}/delete/")


@pytest.mark.parametrize("first_answer_arrived", [False, True])
def test_a_repeated_sign_up_is_signed_in(client, first_answer_arrived):
    form = form_on(client, "/sign-up/", **SIGN_UP)
    first, second = twin_of(client), twin_of(client)
    first.post("/sign-up/", form)
    second = first if first_answer_arrived else second
    assert second.post("/sign-up/", form, follow=True).context["user"] == User.objects.get(username="newcomer")
    assert second.cookies["sessionid"]["httponly"]


def test_another_site_cannot_have_a_sign_up_repeated(client):
    form = form_on(client, "/sign-up/", **SIGN_UP)
    twin_of(client).post("/sign-up/", form, headers={"Origin": "http://testserver"})
    answer = Client(enforce_csrf_checks=True).post("/sign-up/", form, headers={"Origin": "http://elsewhere.example"})
    assert answer.status_code == 403 and "sessionid" not in answer.cookies


def test_a_repeated_record_delete_leads_to_the_list(designer, client_of):
    browser, build = client_of(designer), saved("build", "duellist")
    form = {"_uid": build["uid"], "_version": build["version"]}
    answers = [browser.post(reverse("record_delete", args=["build"]), form, headers=HTMX) for _tap in range(2)]
    assert [answer["HX-Redirect"] for answer in answers] == [reverse("record_list", args=["build"])] * 2


def test_a_repeat_shows_the_same_token_which_is_not_stored_readably(player, client_of):
    browser = client_of(player)
    first, second = (browser.post("/account/tokens/", {"label": "Game"}, headers=HTMX) for _tap in range(2))
    secret = first.context["secret"]
    assert secret in second.text and player.tokens.count() == 1 and secret not in Tap.objects.get().answer


def test_another_file_in_the_same_form_is_another_action(player, client_of):
    browser, avatars = client_of(player), set()
    form = form_on(browser, "/account/")
    for colour in ("red", "blue"):
        file = io.BytesIO()
        Image.new("RGB", (64, 64), colour).save(file, "PNG")
        browser.post(reverse("avatar_upload"), {**form, "image": upload("me.png", file.getvalue())})
        avatars.add(User.objects.get(pk=player.pk).avatar_id)
    assert len(avatars - {player.avatar_id}) == 2


def test_a_failed_action_can_be_tried_again_and_an_old_one_is_forgotten(clock, player, client_of, monkeypatch):
    build_for(player)
    browser = client_of(player)
    browser.raise_request_exception, form = False, form_on(browser, "/play/")
    with monkeypatch.context() as broken:
        broken.setattr(views, "play", None)
        assert browser.post("/play/ladder/", form).status_code == 500
    browser.post("/play/ladder/", form)
    clock.skip(minutes=6)
    browser.post("/play/ladder/", form)
    assert (Match.objects.count(), Tap.objects.count()) == (2, 1)


def test_an_action_whose_process_died_is_not_done_again(player, client_of, monkeypatch):
    build_for(player)
    browser = client_of(player)
    form = form_on(browser, "/play/")
    browser.post("/play/ladder/", form)
    Tap.objects.update(answer="")
    monkeypatch.setattr(once, "LONGEST_WAIT", once.SECONDS_BETWEEN_LOOKS)
    answer = browser.post("/play/ladder/", form)
    assert answer.status_code == 503 and "already sent" in answer.text and Match.objects.count() == 1
