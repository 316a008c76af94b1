"""The simulated people of bench_load. Each has a browser's cookies, and pauses between one deed and the next."""

import random
import time
from typing import NamedTuple

import requests
from django.test import Client
from django.urls import reverse

from accounts.models import User
from tests.battle.game.game import build_for
from tests.helpers import saved
from tests.site.calls import CSRF_SECRET
from tests.site.routes import form_of
from workshop.store.draft import Draft

PAUSE_SECONDS = (0.5, 3)
FRAGMENT = {"HX-Request": "true"}


class Answer(NamedTuple):
    name: str
    path: str
    status: int | str
    ms: float
    served: bool
    failed: bool


class Visitor:
    role = None
    pages = ("home", "gallery", "shop", "leaderboards", "patch_notes", "matchup")
    may_wait = True

    def __init__(self, url, number):
        self.url, self.answers, self.dice = url, [], random.Random(f"{self.role}{number}")
        self.builds = [build["id"] for build in Draft().search("build", limit=12)]
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["X-CSRFToken"] = self.session.cookies["csrftoken"] = CSRF_SECRET
        if self.role:
            self.user, client = User.objects.create_user(f"crowd_{self.role}_{number}", role=self.role), Client()
            client.force_login(self.user, backend="django.contrib.auth.backends.ModelBackend")
            self.session.cookies["sessionid"] = client.cookies["sessionid"].value

    def send(self, name, method, path, **options):
        start, response = time.perf_counter(), None
        try:
            response = self.session.request(method, self.url + path, timeout=30, **options)
            status, served = response.status_code, response.ok and reverse("sign_in") not in response.url
        except requests.RequestException as error:
            status, served = repr(error), False
        failed = not served and not (status == 429 and self.may_wait)
        self.answers.append(Answer(name, path, status, (time.perf_counter() - start) * 1000, served, failed))
        return response if served else None

    def deeds(self):
        return [self.browse] * 4 + [self.watch]

    def live(self):
        time.sleep(self.dice.uniform(*PAUSE_SECONDS))
        self.dice.choice(self.deeds())()

    def browse(self):
        self.send("page", "GET", reverse(self.dice.choice(self.pages)))

    def matchup(self, part):
        a, b = self.dice.sample(self.builds, 2)
        fight = {"a": a, "b": b, "seed": self.dice.randrange(10**6)}
        return self.send(f"outsider's {part}", "GET", reverse(part, args=["matchup"]), params=fight, headers=FRAGMENT)

    def watch(self):
        if self.matchup("preview"):
            self.matchup("preview_replay")

    def flood(self):
        if not self.matchup("preview"):
            time.sleep(0.2)


class Player(Visitor):
    role = "player"
    pages = ("play", "my_builds", "gallery", "shop", "leaderboards", "matches", "achievements", "wallet")

    def __init__(self, url, number):
        super().__init__(url, number)
        build_for(self.user, f"Top {number}", shared=True)

    def deeds(self):
        return [self.browse] * 6 + [self.ladder] * 3 + [self.gauntlet, self.watch]

    def ladder(self):
        self.send("ladder match and its page", "POST", reverse("play_ladder"))

    def gauntlet(self):
        self.send("gauntlet run and its page", "POST", reverse("play_gauntlet"))


class Designer(Visitor):
    """Each tunes a weapon of their own, so that no save meets a conflict."""

    role = "designer"
    pages = ("activity", "releases", "lab", "art", "files")
    may_wait = False

    def __init__(self, url, number):
        super().__init__(url, number)
        self.weapon = saved("weapon", Draft().search("weapon", limit=number + 1)[number]["id"])

    def deeds(self):
        return [self.browse, self.open_editor, self.preview, self.preview, self.save]

    def typed(self):
        field = "base_damage" if self.weapon["kind"] == "Melee" else "projectile_damage"
        return form_of(self.weapon, **{field: f"{self.weapon[field] * self.dice.uniform(0.9, 1.1):.4f}"})

    def open_editor(self):
        self.send("page", "GET", reverse("record_list", args=["weapon"]))
        self.send("page", "GET", reverse("record_edit", args=["weapon", self.weapon["id"]]))

    def preview(self):
        self.send("team's preview", "POST", reverse("preview", args=["weapon"]), data=self.typed(), headers=FRAGMENT)

    def save(self):
        if self.send("save", "POST", reverse("record_save", args=["weapon"]), data=self.typed(), headers=FRAGMENT):
            self.weapon = {**self.weapon, "version": saved("weapon", self.weapon["id"])["version"]}
