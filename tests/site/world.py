"""One of everything that a URL can name, made through the product's own functions on top of the starter content.

It needs no pytest, and can be added to a home of any size, more than once.
"""

import json
from datetime import timedelta

from django.test import Client

from accounts.models import ApiToken, Aspect, PlayerPosition, PlayerSettings, PlayerStats, Role, User
from accounts.players.daily import next_reset, todays_login
from accounts.players.friends import befriend
from accounts.players.membership import invite
from accounts.players.moderation.bans import ban
from accounts.players.moderation.complaints import complain
from accounts.players.moderation.takedowns import take_down_name
from accounts.players.season_closing import close_season
from accounts.players.seasons import current_season
from battle.game.builds.keeping import delete_build, save_build
from battle.game.ladder.fighting import _ladder, play
from battle.game.ladder.settling import settle_ladder
from battle.game.ladder.takedowns import take_down_build
from battle.game.seasons.ending import end_season
from battle.lab.jobs.inline import run_inline
from battle.lab.studies import STUDIES
from battle.models import Audience, Match, PlayerBuild
from battle.models.matches import Mode
from battle.replays import duel_replay
from battle.replays.store import shelve
from battle.simulator import ENGINE_VERSION
from tests.battle.game.game import build_for, give
from tests.battle.lab.work import BLADE, BLASTER, DAMAGE, started
from tests.helpers import PASSWORD, saved, store_sprite
from tests.images import square, upload
from tests.sounds import stored_tone
from workshop.content.kinds import KINDS
from workshop.exchange.bundle import Bundle
from workshop.exchange.importing import ImportOptions, run_import
from workshop.exchange.sync.messages import SyncOffer
from workshop.exchange.sync.pushing import push
from workshop.models import Origin
from workshop.store.branches.approvals import approve, last_edit
from workshop.store.branches.comments import add_comment
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import merge_branch
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft
from workshop.store.releases.current import ReleasedContent
from workshop.store.releases.publishing import candidate, publish
from workshop.store.writing import Change, write

# Each of these is planted in something that only some people may see.
UNRELEASED, UNRELEASED_NUMBER = "Unreleased", 5.654321
PRIVATE, HERMITS = "Privately", "Hermitage"
BANNED, TAKEN_DOWN, REPORTED, REASON = "Outlaw", "Unprintable", "Telltale", "Misconduct"
FRIENDS_ONLY, HIDDEN_MINUTES = "Clubhouse", 987_654

UNBEATABLE = {"base_damage": 500, "hitbox_radius": 20, "hitbox_angle": 6.28, "point_cost": 0}
ENDLESS = {"endless_waves": 2, "endless_growth": 3}
QUICK_STUDIES = {
    "matrix": {"builds": [BLADE, BLASTER], "duels": 20},
    "tune": {"builds": [BLADE, BLASTER], "band": ["20%", "80%"]},
    "weights": {"build": BLADE, "opponents": [BLASTER], "duels": 10},
    "solve": {"build": BLADE, "opponents": [BLASTER], "vary": DAMAGE, "precision": 0.1},
    "sweep": {"build": BLADE, "opponents": [BLASTER], "vary": DAMAGE, "steps": 2, "duels": 20},
    "best": {"opponents": [BLASTER], "generations": 1, "level": 1},
    "meta": {"maps": ["default_arena"], "budget": 0, "level": 1, "effort": 0.01},
    "exploits": {"maps": ["default_arena"], "budget": 0, "level": 1, "effort": 0.01},
    "forecast": {"days": 2, "matches": 1},
    "gauntlet": {"builds": [BLADE], "runs": 4},
    "matchup": {"build": BLADE, "opponent": BLASTER, "duels": 20},
}


class World:
    """`player` owns what has an owner. `stranger` is another player, and `hermit` a friend who hides their presence.

    Every text that a person could type starts with `prefix`.
    """

    def __init__(self, prefix=""):
        self.prefix, self.serial = prefix, User.objects.count()
        self.client = Client(enforce_csrf_checks=True, raise_request_exception=False)
        self._add_people()
        self._add_endless_run()
        self._add_releases()
        self._add_play()
        self._add_wrongdoers()
        self._add_defences()
        self._end_a_season()
        self._moderate()
        self._add_draft()
        self._add_branch()
        self._add_merges()
        self.jobs = {
            key: run_inline(Draft(), STUDIES[key].read(**settings))[0] for key, settings in QUICK_STUDIES.items()
        }
        self.waiting_job = started("matchup", self.users["designer"], **QUICK_STUDIES["matchup"])

    def _add_people(self):
        self.users, self.sessions, self.tokens = {}, {}, {}
        for name in (*Role.values, "stranger", "hermit"):
            role = name if name in Role.values else Role.PLAYER
            user = self.users[name] = User.objects.create_user(
                f"{name}{self.serial}", password=PASSWORD, role=role, display_name=self.prefix + name
            )
            self.client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
            self.sessions[name] = self.client.cookies.pop("sessionid").value
            # Seen for the rest of the day, so that no request has to note their presence.
            todays_login(user)
            User.objects.filter(pk=user.pk).update(last_seen=next_reset() - timedelta(seconds=1))
            self.tokens[name] = ApiToken.issue(user, self.prefix + "token")
            give(user, eikels=500, beukenootjes=500)
        self.player, self.hermit = self.users["player"], self.users["hermit"]
        for asker, asked in (("player", "hermit"), ("hermit", "player"), ("stranger", "player")):
            befriend(self.users[asker], self.users[asked])
        PlayerSettings.objects.filter(user=self.hermit).update(show_online_status=False)
        PlayerStats.objects.filter(user=self.hermit).update(play_time_minutes=HIDDEN_MINUTES)
        PlayerPosition.objects.filter(user=self.hermit).update(scene=self.prefix + HERMITS)
        PlayerPosition.objects.filter(user=self.player).update(scene=self.prefix + FRIENDS_ONLY)
        self.invitation_secret = invite(self.users["admin"], Role.ARTIST, self.prefix + "invitation")
        self.invitation = self.users["admin"].invitations.get()

    def _write(self, *changes):
        return write(Draft(), self.users["designer"], changes, Origin.API, label=self.prefix + "edit").batch

    def _change(self, kind, record_id, **values):
        return Change(kind, values, saved(kind, record_id)["uid"])

    def _add_endless_run(self):
        """In a release of its own, with a weapon that the next one removes."""
        weapon, tuning = f"reaper_{self.serial}", Draft().tuning
        self._write(
            Change("weapon", {"id": weapon, "name": self.prefix + "Reaper", **UNBEATABLE}),
            self._change("tuning", "tuning", **ENDLESS),
        )
        publish(Draft(), self.users["designer"], "")
        build = build_for(self.player, weapon_id=weapon)
        self.endless_run = play(self.player, Mode.GAUNTLET).match
        delete_build(self.player, ReleasedContent.current(), build)
        self._write(
            Change("weapon", uid=saved("weapon", weapon)["uid"], delete=True),
            self._change("tuning", "tuning", **{name: tuning[name] for name in ENDLESS}),
        )

    def _add_releases(self):
        """The last one is partial."""
        designer, self.ware = self.users["designer"], f"ware_{self.serial}"
        # It is released under another name than it was imported with.
        spells = upload("spells.json", json.dumps({self.ware: {"name": UNRELEASED}}).encode())
        run_import(Draft(), designer, Bundle.of_uploads([(spells.name, spells)]), ImportOptions())
        self._write(self._change("spell", self.ware, name=self.prefix + "Spell"))
        self.sprite = store_sprite(square((self.serial % 256, 90, 0)), self.users["artist"])
        self.sound = stored_tone(200 + self.serial, self.users["artist"], seconds=0.05)
        self._write(
            self._change("weapon", "basic_blaster", fire_sound=self.sound),
            Change("wheel", {"id": self.ware, "name": self.prefix + "Ware", "price": 1, "sprite": self.sprite}),
            self._change("weapon", "basic_blade", base_damage=KINDS["weapon"].defaults["base_damage"]),
        )
        self.old_release = publish(Draft(), designer, self.prefix + "note", self.prefix + "说明")
        self._write(
            self._change("wheel", self.ware, price=2, name_zh=self.prefix + "商品"),
            Change("wheel", {"id": f"upcoming_later_{self.serial}", "name": self.prefix + UNRELEASED}),
        )
        some = candidate(Draft(), [saved("wheel", self.ware)["uid"]])
        self.release = publish(Draft(), designer, self.prefix + "note", self.prefix + "说明", shipped=some)

    def _add_play(self):
        released = ReleasedContent.current()
        self.private_build, self.shared_build = PlayerBuild(), None
        for name, user in self.users.items():
            shown = user == self.player
            build = build_for(user, self.prefix + (HERMITS if user == self.hermit else name), shared=shown)
            self.shared_build = build if shown else self.shared_build
        secret = self.prefix + PRIVATE
        save_build(self.player, released, self.private_build, secret, secret, KINDS["build"].defaults)
        save_build(self.player, released, self.shared_build, self.shared_build.name, self.prefix + "note")
        self.player.favourites.create(build=self.shared_build)
        self.gauntlet = play(self.player, Mode.GAUNTLET).match
        self.match = play(self.player, Mode.LADDER).match
        self.replay = shelve(duel_replay(released.catalogue, BLADE, BLASTER, seed=1), self.player, Audience.ANYONE)

    def _add_wrongdoers(self):
        """Each is the player's friend and favourite, has fought them, and has a place in the season."""
        released, self.wrongdoers, self.wrongdoers_matches = ReleasedContent.current(), [], []
        for word in (BANNED, TAKEN_DOWN):
            user = User.objects.create_user(f"{word}{self.serial}", display_name=self.prefix + word)
            befriend(user, self.player)
            befriend(self.player, user)
            build = build_for(user, self.prefix + word, shared=True)
            self.player.favourites.create(build=build)
            settle_ladder(self.player, _ladder(released, match := self._new_match(), self.shared_build, build))
            settle_ladder(user, _ladder(released, self._new_match(), build, self.shared_build))
            self.wrongdoers.append(build)
            self.wrongdoers_matches.append(match)
        sides = [build.as_entry(released.catalogue, build.key) for build in self.wrongdoers]
        self.wrongdoers_replay = shelve(duel_replay(released.catalogue, *sides, seed=1), self.player, Audience.ANYONE)

    def _add_defences(self):
        """Enough people play for their picks to be shown. The hermit's challenge is the latest."""
        for name in ("stranger", "artist", "designer", "hermit"):
            user, self.defence = self.users[name], self._new_match()
            settle_ladder(user, _ladder(ReleasedContent.current(), self.defence, user.builds.get(), self.shared_build))

    def _moderate(self):
        admin, reason, (outlaws, rude) = self.users["admin"], self.prefix + REASON, self.wrongdoers
        self.outlaw = outlaws.owner
        self.outlaw.takedowns.create(aspect=Aspect.AVATAR, look="0")
        ban(admin, self.outlaw, reason)
        take_down_name(admin, rude.owner, reason, username_too=True)
        take_down_build(admin, rude.owner, reason, rude.pk)
        build, note = self.shared_build, self.prefix + REPORTED
        complain(self.users["stranger"], self.player, Aspect.BUILD, note, build.name, build.pk)

    def _new_match(self):
        return Match(
            mode=Mode.LADDER, release=self.release.number, engine_version=ENGINE_VERSION, seed=1, map_id="default_arena"
        )

    def _end_a_season(self):
        self.season = end_season(self.users["admin"], current_season(), ReleasedContent.current().catalogue.tuning)
        close_season()

    def _add_draft(self):
        self.draft_id, self.doomed = f"upcoming_{self.serial}", f"doomed_{self.serial}"
        self.draft_weapon = f"upcoming_blade_{self.serial}"
        self.draft_sprite = store_sprite(square((self.serial % 256, 0, 90)), self.users["artist"])
        self.draft_sound = stored_tone(200 + self.serial, self.users["artist"], seconds=0.06)
        secret = {"id": self.draft_id, "name": self.prefix + UNRELEASED, "name_zh": self.prefix + UNRELEASED}
        self._write(
            *(Change(kind, secret) for kind in ("wheel", "map", "spell", "core", "trait", "achievement", "quest")),
            Change(
                "weapon",
                {**secret, "id": self.draft_weapon, "sprite": self.draft_sprite, "hit_sound": self.draft_sound},
            ),
            Change("build", {**secret, "weapon_id": self.draft_weapon}),
            Change("wheel", {**secret, "id": self.doomed}),
            self._change("weapon", "basic_blade", base_damage=UNRELEASED_NUMBER),
        )
        self._write(Change("wheel", uid=saved("wheel", self.doomed)["uid"], delete=True))
        self.synced_shaft = f"upcoming_shaft_{self.serial}"
        synced = {"path": f"shaft/{self.synced_shaft}.json", "entry": {"name": secret["name"]}}
        offer = SyncOffer(label=self.prefix + UNRELEASED, files=[synced])
        assert push(Draft(), self.users["designer"], offer, {}.get).problems == []
        self.batch = self._write(self._change("wheel", self.ware, name=self.prefix + UNRELEASED))
        catalogue = Draft().gather(("build", self.draft_id), ("build", BLASTER), ("map", "default_arena"))
        document = duel_replay(catalogue, self.draft_id, BLASTER, seed=1)
        self.draft_replay = shelve(document, self.users["designer"], Audience.TEAM)

    def _add_branch(self):
        """It changes only art, so that the whole team may merge it."""
        self.branch = create_branch(Draft(), self.users["artist"], f"{UNRELEASED}-{self.serial}")
        self.branch_sprite = store_sprite(square((self.serial % 256, 90, 90)), self.users["artist"])
        self.branch_sound = stored_tone(200 + self.serial, self.users["artist"], seconds=0.07)
        changes = [
            self._change("wheel", self.ware, sprite=self.branch_sprite),
            self._change("weapon", "basic_blaster", hit_sound=self.branch_sound),
        ]
        write(BranchDraft(self.branch), self.users["artist"], changes, Origin.API)

    def _add_merges(self):
        """One branch has been merged, and another clashes with what that brought."""
        designer, admin, branches = self.users["designer"], self.users["admin"], []
        uid = saved("map", self.draft_id)["uid"]
        for side in ("merged", "clashing"):
            branches.append(branch := create_branch(Draft(), designer, f"{UNRELEASED}-{side}-{self.serial}"))
            draft, text = BranchDraft(branch), f"{self.prefix}{UNRELEASED} {side}"
            write(draft, designer, [Change("map", {"name": text}, uid)], Origin.API)
            add_comment(draft, branch, admin, text, uid, "name")
            approve(draft, admin, last_edit(draft))
        self.merged_branch, self.clashing_branch = branches
        self.merge = merge_branch(BranchDraft(self.merged_branch), designer)
