"""The simulated people of bench_load. Each has a browser's cookies, and pauses between one deed and the next."""

import itertools
import random
import time
from typing import NamedTuple

import requests
from django.conf import settings
from django.test import Client
from django.urls import reverse

from accounts.models import User
from battle.game.pages.welcome.reel import MOST_FIGHTS
from tests.battle.game.game import build_for
from tests.site.calls import CSRF_SECRET
from tests.site.routes import form_of
from workshop.content.kinds import KINDS
from workshop.pages.branch_links import link_in
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.names import branch_named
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
    pages = ("gallery", "shop", "leaderboards", "patch_notes", "matchup")
    may_wait = True

    def __init__(self, url, number, certificate=None):
        self.url, self.answers, self.dice = url, [], random.Random(f"{self.role}{number}")
        self.builds = [build["id"] for build in Draft().search("build", limit=12)]
        self.session, self.pictures = requests.Session(), set()
        self.session.trust_env, self.session.verify, self.session.headers["Origin"] = False, certificate or True, url
        self.session.headers["Accept-Language"] = settings.LANGUAGES[number % len(settings.LANGUAGES)][0]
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
        return [self.browse] * 4 + [self.arrive, self.watch]

    def live(self):
        time.sleep(self.dice.uniform(*PAUSE_SECONDS))
        self.dice.choice(self.deeds())()

    def browse(self):
        self.send("page", "GET", reverse(self.dice.choice(self.pages)))

    def arrive(self):
        self.send("page", "GET", reverse("home"))
        path = reverse("welcome_fight", args=[self.dice.randrange(MOST_FIGHTS)])
        if fight := self.send("start page's fight", "GET", path):
            for url in {picture["url"] for picture in fight.json()["pictures"]} - self.pictures:
                self.pictures.add(url)
                self.send("picture", "GET", url)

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

    def __init__(self, url, number, certificate=None):
        super().__init__(url, number, certificate)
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
    pages = ("activity", "releases", "lab", "art", "files", "branches")
    may_wait = False
    branch = None

    def __init__(self, url, number, certificate=None):
        super().__init__(url, number, certificate)
        self.read_weapon(Draft().search("weapon", limit=number + 1)[number]["id"])

    def read_weapon(self, key):
        draft = BranchDraft(branch_named(self.branch)) if self.branch else Draft()
        [self.weapon] = draft.versioned(KINDS["weapon"], [key], "id")

    def work(self, name, method, page, *arguments, **options):
        path = link_in(self.branch, reverse(page, args=arguments))
        return self.send(name + (" in a branch" if self.branch else ""), method, path, **options)

    def deeds(self):
        return [self.browse, self.open_editor, self.preview, self.preview, self.save]

    def typed(self):
        field = "base_damage" if self.weapon["kind"] == "Melee" else "projectile_damage"
        return form_of(self.weapon, **{field: f"{self.weapon[field] * self.dice.uniform(0.9, 1.1):.4f}"})

    def open_editor(self):
        self.work("page", "GET", "record_list", "weapon")
        self.work("page", "GET", "record_edit", "weapon", self.weapon["id"])

    def preview(self):
        self.work("team's preview", "POST", "preview", "weapon", data=self.typed(), headers=FRAGMENT)

    def save(self):
        if self.work("save", "POST", "record_save", "weapon", data=self.typed(), headers=FRAGMENT):
            self.read_weapon(self.weapon["id"])


class BranchDesigner(Designer):
    """Works in a branch, and now and then reviews it, merges it and starts the next."""

    def __init__(self, url, number, certificate=None):
        super().__init__(url, number, certificate)
        self.names = (f"{self.weapon['id']}-{turn}" for turn in itertools.count())
        self.start_branch()

    def deeds(self):
        return [*super().deeds(), self.save, self.merge]

    def start_branch(self):
        name = next(self.names)
        self.branch = name if self.send("starting a branch", "POST", "/api/v1/branches", json={"name": name}) else None
        self.read_weapon(self.weapon["id"])

    def merge(self):
        self.save()
        self.send("a branch's review", "GET", reverse("branch", args=[self.branch]))
        self.send("merge", "POST", f"/api/v1/branches/{self.branch}/merge")
        self.start_branch()


class Analyst(Visitor):
    """Keeps a meta study running, and watches its report."""

    role = "designer"
    may_wait = False

    def __init__(self, url, number, certificate=None):
        super().__init__(url, number, certificate)
        self.jobs = []
        self.start_study()

    def deeds(self):
        return [self.follow]

    def start_study(self):
        if answer := self.send("starting a meta", "POST", "/api/v1/lab/meta", json={"seed": len(self.jobs)}):
            self.jobs.append(answer.json())

    def follow(self):
        self.send("a running meta's report", "GET", self.jobs[-1]["page"])
        if answer := self.send("a job's progress", "GET", f"/api/v1/lab/jobs/{self.jobs[-1]['id']}"):
            self.jobs[-1] = answer.json()
        if self.jobs[-1]["finished_at"]:
            self.start_study()
