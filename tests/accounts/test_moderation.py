import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import reverse

from accounts.models import AdminAct, Complaint, FormerEmail, PlayerSettings, Role, User
from accounts.pages.passwords import reset_path
from accounts.players.export import everything_about
from accounts.players.friends import befriend
from accounts.players.housekeeping import clear_expired
from accounts.players.membership import change_role, delete_account, invite
from accounts.players.moderation.bans import ban
from accounts.players.moderation.takedowns import take_down_name
from accounts.players.moderation.theft import change_email, lock, store_password
from accounts.players.phrases import worded
from accounts.players.progress import add_experience, record_gauntlet
from accounts.players.refusals import NotAllowed
from tests.accounts.moderating import lift_ban, measure, set_ban
from tests.accounts.standings import set_rating
from tests.accounts.test_names import rename
from tests.helpers import PASSWORD
from tests.images import square, upload
from workshop.art.storage import media_path

NEW = {"new_password1": "won-it-back-7", "new_password2": "won-it-back-7"}


def sign_in(name, password=PASSWORD):
    return Client().post("/sign-in/", {"username": name, "password": password})


def follow_reset(path):
    client = Client()
    opened = client.get(path)
    return client.post(opened.url, NEW, follow=True) if opened.status_code == 302 else opened


def logged():
    return [worded(act.text) for act in AdminAct.objects.order_by("id")]


def test_a_ban_ends_sessions_and_tokens_for_good_and_only_the_password_learns_why(api_of, client_of, admin, player):
    idle, busy, game, boss = client_of(player), client_of(player), api_of(player), api_of(admin)
    assert set_ban(boss, "PLAYER").json()["ban_reason"] == "Cheating"
    assert (busy.get("/wallet/").status_code, game.get("/api/v1/me").status_code) == (302, 401)
    assert "Cheating" in sign_in("player").text
    assert "banned" not in sign_in("player", "wrong").text
    assert lift_ban(boss, "player").status_code == lift_ban(boss, "player").status_code == 204
    assert (idle.get("/wallet/").status_code, game.get("/api/v1/me").status_code) == (302, 401)
    assert sign_in("player").status_code == 302
    assert logged() == ["Banned", "Lifted the ban"]


def test_a_reset_link_does_not_get_round_a_ban(admin, player):
    ban(admin, player, "Cheating")
    page = follow_reset(reset_path(player))
    assert "Cheating" in page.text and not page.context["user"].is_authenticated


def test_a_ban_hides_a_player_everywhere_and_lifting_it_brings_all_back(
    api_of, client_of, admin, friend, player, stranger
):
    add_experience(friend, 500)
    set_rating(friend, 1200, 25, 8)
    record_gauntlet(friend, 3, 40.25)
    befriend(friend, stranger)
    boss, game, pages = api_of(admin), api_of(player), client_of(stranger)
    paths = [f"leaderboards/{board}" for board in ("level", "rating", "gauntlet", "level?view=friends")]
    paths += ["me/friends", "players?q=fri", "players/friend", "players/player", "online-players"]

    def seen():
        return {path: game.get(f"/api/v1/{path}").json() for path in paths}

    before = seen()
    assert set_ban(boss, "friend").status_code == set_ban(boss, "friend", "Worse").status_code == 200
    add_experience(friend, 0)  # As a match that was under way would.
    hidden = seen()
    assert str(friend.pk) not in str(hidden)
    assert [hidden[path]["players"] for path in paths[:3]] == [3, 0, 0]
    assert hidden["players/player"]["stats"]["friends_count"] == 0
    assert pages.get("/players/friend/").status_code == 404
    assert not any("/players/friend/" in pages.get(path).text for path in ("/friends/", "/online/", "/rankings/"))
    assert "wants to be" not in pages.get("/notices/").text
    lift_ban(boss, "friend")
    assert seen() == before
    assert "wants to be" in pages.get("/notices/").text


@pytest.mark.parametrize("reason", ["", "  ", "x" * 301, "a\0"])
def test_a_ban_needs_a_reason(api_of, admin, player, reason):
    answer = set_ban(api_of(admin), "player", reason)
    assert answer.status_code == 422 and "reason" in answer.text


def test_the_site_keeps_an_admin_who_can_sign_in(api_of, admin, new_player):
    other = new_player("other", role=Role.ADMIN)
    invite(other, Role.ADMIN)
    assert set_ban(api_of(admin), "admin").status_code == 409
    ban(admin, other, "Stolen")
    assert not other.invitations.exists()
    for leave in (lambda: ban(other, admin, "At the same moment"), lambda: change_role(admin, Role.PLAYER)):
        with pytest.raises(NotAllowed, match="needs an admin"):
            leave()


def test_a_lock_shuts_out_the_thief_and_a_reset_link_lets_the_owner_back(
    api_of, client_of, admin, new_player, settings, mailoutbox
):
    settings.MAIL_IS_SET_UP = True
    victim = new_player("victim", email="owner@example.org")
    thief, thiefs_game, boss = client_of(victim), api_of(victim), client_of(admin)
    thief.post("/account/security/", {"email": "thief@example.org", "password": PASSWORD})
    under_way = User.objects.get(pk=victim.pk)
    thiefs_link = reset_path(under_way)
    page = measure(boss, victim, "lock", "").text
    assert page.index("owner@example.org") < page.index("thief@example.org")

    assert (thief.get("/wallet/").status_code, thiefs_game.get("/api/v1/me").status_code) == (302, 401)
    assert "locked" in sign_in("victim").text
    assert follow_reset(thiefs_link).status_code == 404
    for finish in (store_password, lambda user: change_email(user, "thief@example.org")):
        with pytest.raises(PermissionDenied):
            finish(under_way)

    link = boss.post(reverse("reset_link", args=[victim.pk])).context["link"]
    assert follow_reset(link).context["user"] == victim
    assert sign_in("victim", NEW["new_password1"]).status_code == 302
    Client().post("/forgot-password/", {"email": "thief@example.org"})
    assert mailoutbox == []


def test_former_addresses_are_in_the_download_and_go_after_a_month(clock, new_player):
    change_email(user := new_player("mover", email="old@example.org"), "")
    assert [each["address"] for each in everything_about(user)["former_emails"]] == ["old@example.org"]
    clock.skip(days=31)
    clear_expired()
    assert not FormerEmail.objects.exists()


def test_a_name_that_is_taken_down_is_gone_and_stays_gone(clock, api_of, client_of, admin, player, stranger):
    game = api_of(player)
    PlayerSettings.objects.filter(user=player).update(notifications=False)
    rename(game, "Rude Word")
    befriend(User.objects.get(pk=player.pk), stranger)
    measure(client_of(admin), player, "name", "Rude")
    assert game.get("/api/v1/me").json()["display_name"] == "player"
    assert "Rude Word" not in client_of(stranger).get("/notices/").text
    assert "took down your display name. The reason: Rude" in client_of(player).get("/notices/").text
    assert "in 7 days" in rename(game, "Polite").text
    clock.skip(days=7)
    assert "cannot be used again" in rename(game, "rude-w0rd").text
    assert rename(game, "Polite").status_code == 200
    measure(client_of(admin), player, "pardon")
    assert rename(game, "Rude Word").status_code == 200


def test_a_user_name_goes_with_its_display_name_but_still_signs_in(client, client_of, admin, new_player):
    rude = new_player("rudeword")
    measure(client_of(admin), rude, "name")
    rude.refresh_from_db()
    assert "rudeword" not in client.get("/rankings/").text + client.get(rude.get_absolute_url()).text
    assert client.get("/players/rudeword/").status_code == 404
    assert rude.username in client_of(rude).get("/notices/").context["notices"][0].text["values"].values()
    assert sign_in("rudeword").status_code == sign_in(rude.username).status_code == 302
    again = client.post("/sign-up/", {"username": "RudeWord", "password1": PASSWORD, "password2": PASSWORD})
    assert "That name is taken" in again.text


def test_a_picture_that_is_taken_down_is_erased_and_stays_gone(
    transactional_db, clock, client, client_of, admin, player
):
    def send(colour):
        form = {"image": upload("me.png", square(colour))}
        return client_of(player).post(reverse("avatar_upload"), form, follow=True).text

    send("red")
    url = reverse("avatar", args=[picture := User.objects.get(pk=player.pk).avatar_id])
    assert client.get(url)["Cache-Control"] == "private, max-age=600"
    measure(client_of(admin), player, "avatar")
    assert client.get(url).status_code == 404 and not media_path("avatars", picture).exists()
    assert "in 7 days" in send("blue")
    clock.skip(days=7)
    assert "cannot be used again" in send("red")
    assert "is saved" in send("blue")
    ban(admin, player, "Again")
    url = reverse("avatar", args=[player.avatar_id])
    assert (client.get(url).status_code, client_of(admin).get(url).status_code) == (404, 200)


def test_a_measure_asks_again_when_a_colleague_was_first(client_of, admin, player):
    boss, path = client_of(admin), reverse("take_measure", args=[player.pk, "name"])
    measure(boss, player, "name")
    late = boss.post(path, {"reason": "Typed with care", "seen": ""})
    assert "meanwhile" in late.text and "Typed with care" in late.text
    assert logged() == ["Took down a name"]


def test_reports_queue_up_once_each_and_leave_when_dealt_with(client_of, admin, player, stranger, friend):
    boss = client_of(admin)
    for reporter, aspect in ((player, "name"), (player, "name"), (friend, "conduct")):
        client_of(reporter).post("/players/stranger/report/", {"aspect": aspect, "note": f"<{aspect}>"})
    assert "cannot report yourself" in client_of(player).post("/players/player/report/", {"aspect": "name"}).text
    queue = boss.get(reverse("complaints"))
    assert queue.context["rows"] == [(stranger, 2)] and "&lt;conduct&gt;" in queue.text
    assert (admin.notices.count(), stranger.notices.count()) == (1, 0)
    assert [each["note"] for each in everything_about(player)["reports_sent"]] == ["<name>"]
    assert "conduct" not in str(everything_about(stranger))
    seen = Complaint.objects.latest("id").pk
    client_of(player).post("/players/stranger/report/", {"aspect": "avatar"})
    measure(boss, stranger, "name")
    assert Complaint.objects.count() == 2
    boss.post(reverse("dismiss_complaints", args=[stranger.pk, seen]))
    assert Complaint.objects.get().aspect == "avatar"


def test_a_program_can_moderate_too(api_of, admin, player, stranger):
    boss, game, path = api_of(admin), api_of(stranger), f"/api/v1/players/{stranger.pk}"

    def send(client, act, **body):
        return client.post(f"{path}/{act}", body, content_type="application/json")

    rename(game, "Rude Word")
    assert send(api_of(player), "reports", aspect="name").status_code == 204
    [report] = boss.get("/api/v1/reports").json()
    assert (report["reporter"]["username"], report["seen"]) == ("player", "Rude Word @stranger")
    assert send(boss, "takedowns", what="avatar", reason="Rude").status_code == 409
    assert send(boss, "takedowns", what="name", reason="Rude").json()["display_name"] == "stranger"
    assert boss.get("/api/v1/reports").json() == []
    send(boss, "lock", reason="Stolen")
    assert game.get("/api/v1/me").status_code == 401
    latest, earlier = boss.get("/api/v1/admin-log").json()
    assert (latest["text"], earlier["removed"]) == ("Locked the account", "Rude Word")
    assert boss.get(f"/api/v1/admin-log?before={latest['id']}").json() == [earlier]


def test_reports_are_rate_limited_and_the_note_is_kept(client_of, player, stranger):
    client = client_of(player)
    answers = [client.post("/players/stranger/report/", {"aspect": "name", "note": "Look"}) for _ in range(11)]
    assert [answer.status_code for answer in answers] == [302] * 10 + [429]
    assert "Look" in answers[-1].text
    by_api = client.post("/api/v1/players/stranger/reports", {"aspect": "name"}, content_type="application/json")
    assert by_api.status_code == 429


def test_the_log_holds_every_admins_act_and_outlasts_the_accounts(client_of, admin, player, stranger):
    boss = client_of(admin)
    for _twice in range(2):
        boss.post(reverse("set_role", args=[player.pk]), {"role": "artist"})
        boss.post(reverse("set_sign_up"))
    boss.post(reverse("reset_link", args=[player.pk]))
    link = boss.post(reverse("people"), {"role": "designer"}).context["link"]
    client_of(stranger).post(link)
    boss.post(reverse("people"), {"role": "admin"})
    boss.post(reverse("revoke_invitation", args=[admin.invitations.get().pk]))
    boss.post(reverse("merge_policy"))
    measure(boss, player, "name", "About them")
    delete_account(player)
    assert [text.split(":")[0] for text in logged()] == [
        *("Changed a role", "Closed sign-up", "Made a reset link", "Made an invitation", "Admitted by invitation"),
        *("Made an invitation", "Revoked an invitation", "A merge needs no approval.", "Took down a name"),
    ]
    page = boss.get(reverse("admin_log")).text
    assert "玩家 Player → 美术 Artist" in page and "About them" not in page


@pytest.mark.parametrize("has_signed_in", [False, True])
@pytest.mark.parametrize(
    "stop",
    [lock, lambda admin, rogue: ban(admin, rogue, "Rogue"), lambda admin, rogue: change_role(rogue, Role.DESIGNER)],
    ids=["locked", "banned", "demoted"],
)
def test_the_reset_links_that_an_admin_made_go_with_their_power(
    client_of, admin, player, stranger, new_player, stop, has_signed_in
):
    rogue = new_player("rogue", role=Role.ADMIN)
    if has_signed_in:
        client_of(player)
    theirs, honest = (
        client_of(maker).post(reverse("reset_link", args=[user.pk])).context["link"]
        for maker, user in ((rogue, player), (admin, stranger))
    )
    assert Client().get(theirs).status_code == 302
    stop(admin, rogue)
    assert (Client().get(theirs).status_code, Client().get(honest).status_code) == (404, 302)


def test_an_address_that_was_left_twice_is_kept_from_the_second_time(clock, new_player):
    user = new_player("mover", email="home@example.org")
    for address in ("work@example.org", "home@example.org"):
        change_email(user, address)
    clock.skip(days=29)
    change_email(user, "thief@example.org")
    clock.skip(days=2)
    clear_expired()
    assert [each.address for each in user.former_emails.all()] == ["home@example.org"]


def test_both_of_a_renamed_players_names_outlast_a_second_takedown_and_tell_of_a_lock(admin, new_player):
    take_down_name(admin, rude := new_player("rudeword"), "Rude")
    names = ["rudeword", rude.username]
    take_down_name(admin, rude, "Still rude", username_too=True)
    assert [sign_in(name).status_code for name in names] == [302, 302]
    lock(admin, rude)
    assert all("locked for its safety" in sign_in(name).text for name in names)


def test_the_download_names_nobody_who_is_banned(admin, player, friend, stranger, new_player):
    befriend(player, stranger)
    befriend(asker := new_player("asker"), player)

    def named():
        data = everything_about(player)
        return [data[key] for key in ("friends", "friend_requests_sent", "friend_requests_received")]

    assert named() == [["friend"], ["stranger"], ["asker"]]
    for user in (friend, stranger, asker):
        ban(admin, user, "Rude")
    assert named() == [[], [], []]
