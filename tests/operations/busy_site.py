"""Clients that keep writing to a site in every way, and note what it has acknowledged."""

import itertools
import json
import random
import threading
from collections import defaultdict
from contextlib import suppress

import requests

from tests.images import zipped
from tests.operations.homes import Api
from tests.sounds import tone

ROWS_IN_A_BATCH = 20
MOST_ROUNDS = 200
ACTIONS = (
    *("save", "publish", "match", "season", "ban", "import", "partial", "endless"),
    *("merge", "favourite", "sync", "sound", "report", "usage", "forecast"),
)


def table_of(name):
    rows = "".join(f"{name}-{row},3\n" for row in range(ROWS_IN_A_BATCH))
    return {"file": ("shaft.csv", f"id,stability\n{rows}")}


class BusySite:
    """`players` maps a name to a token, `outlaws` are the names of others, and `builds` the ids of shared builds."""

    def __init__(self, url, token, players, outlaws, builds):
        self.url, self.token, self.players, self.outlaws, self.builds = url, token, players, outlaws, builds
        self.numbers, self.chance = itertools.count(), random.Random(7)
        self.pairs = itertools.cycle(itertools.permutations(players, 2))
        self.faults = []
        self.acknowledged = {action: {} for action in ACTIONS}
        """Each action's answers, by the name of what it wrote."""
        self.branches = set()
        """Those whose rows were acknowledged, merged or not."""
        self.switches = defaultdict(lambda: {False})
        """The states that each ban or favourite may be in. There are two once a request has gone unanswered."""

    def start(self, actions):
        """The clients stop when the server goes."""
        self.waiting = set(actions)
        """Those that this server has yet to answer, or that none has acknowledged."""
        clients = [threading.Thread(target=self._keep_trying, args=[action]) for action in actions]
        for client in clients:
            client.start()
        return clients

    def _keep_trying(self, action):
        def note_fault(answer, **options):
            if answer.status_code >= 500:
                self.faults.append(f"{answer.url}: {answer.text}")

        with suppress(requests.RequestException), Api(self.url, self.token) as api:
            api.hooks["response"].append(note_fault)
            for _ in range(MOST_ROUNDS):
                name = f"{action}{next(self.numbers)}"
                if (answer := getattr(self, f"_{action}")(api, name)).ok:
                    self.acknowledged[action][name] = answer.json() if answer.content else None
                if self.acknowledged[action]:
                    self.waiting.discard(action)

    def _save(self, api, name):
        return api.post("content/shaft", json={"id": name, "stability": 2})

    def _import(self, api, name):
        return api.post("import?kind=shaft", files=table_of(name))

    def _merge(self, api, name):
        api.post("branches", json={"name": name})
        if api.post(f"import?kind=shaft&branch={name}", files=table_of(name)).ok:
            self.branches.add(name)
        return api.post(f"branches/{name}/merge")

    def _sync(self, api, name):
        files = [{"path": f"shaft/{name}-{row}.json", "entry": {}} for row in range(ROWS_IN_A_BATCH)]
        files.append({"path": f"weapon/{name}.json", "entry": {"hit_sound": "hit.wav"}})
        offer = {"offer.json": json.dumps({"files": files}), "sounds/hit.wav": self._new_tone()}
        return api.post("sync/push", files={"file": ("offer.zip", zipped(offer))})

    def _sound(self, api, name):
        return api.post("sounds", files={"file": ("hit.wav", self._new_tone())})

    def _new_tone(self):
        return tone(200 + next(self.numbers), seconds=0.05)

    def _publish(self, api, name):
        return api.post("releases", json={"note": name})

    def _partial(self, api, name):
        """Its note says which record it should hold."""
        for record in (name, f"{name}-held-back"):
            self._save(api, record)
        return api.post("releases", json={"note": name, "only": [f"shaft.{name}"]})

    def _match(self, api, name):
        return api.post("me/matches", json={"mode": "ladder"})

    def _endless(self, api, name):
        return api.post("me/matches", json={"mode": "gauntlet"})

    def _season(self, api, name):
        return api.post(f"seasons/{api.get('seasons').json()['current']}/end")

    def _ban(self, api, name):
        outlaw = self.chance.choice(self.outlaws)
        return self._switch(api, ("ban", outlaw), "POST", f"players/{outlaw}/ban", json={"reason": name})

    def _favourite(self, api, name):
        build = self.chance.choice(self.builds)
        return self._switch(api, ("favourite", build), "PUT", f"me/favourites/{build}")

    def _switch(self, api, key, method, path, **body):
        wanted = self.switches[key] != {True}
        self.switches[key].add(wanted)
        answer = api.request(method, path, **body) if wanted else api.delete(path)
        if answer.ok:
            self.switches[key] = {wanted}
        return answer

    def _report(self, api, name):
        """Each is by another pair, since a repeat would replace the note."""
        reported, reporter = next(self.pairs)
        signed = {"Authorization": f"Bearer {self.players[reporter]}"}
        return api.post(f"players/{reported}/reports", json={"aspect": "conduct", "note": name}, headers=signed)

    def _usage(self, api, name):
        return api.get("usage")

    def _forecast(self, api, name):
        return api.post("lab/forecast", json={"days": 1, "matches": 1})
