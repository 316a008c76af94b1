"""Every URL and API operation, as valid requests in a `World`. A test fails when one is missing here.

world = World()
for route in routes(world):
    with rolled_back():
        route.send(world)
"""

import json

from accounts.pages.passwords import reset_path
from accounts.players.seasons import current_season
from battle.previews.subjects import VIEWS
from tests.battle.lab.work import BLADE, BLASTER, DAMAGE
from tests.helpers import PASSWORD, saved
from tests.images import square, zipped
from tests.site.calls import (
    ADMINS,
    ANYONE,
    DESIGNERS,
    NOBODY,
    OWNER,
    SIGNED_IN,
    TEAM,
    Route,
    api,
    ask,
    get,
    piece,
    post,
)
from tests.site.world import QUICK_STUDIES
from tests.sounds import tone
from workshop.art import sprite_url
from workshop.content.kinds import KINDS
from workshop.exchange.sync.marks import mark_of
from workshop.pages.releases.ticks import tick_key
from workshop.store.branches.approvals import last_edit
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import MergePlan
from workshop.store.branches.moving import plan_move
from workshop.store.draft import Draft
from workshop.store.releases.changes import fingerprint
from workshop.store.releases.publishing import candidate

NEW_PASSWORD = "another-top-22"
PICTURE = ("default_top.png", square("teal"))
SHEET = ("wheel.csv", b"id,name\nimported_wheel,Imported\n")
SOUND = ("zap.wav", tone(seconds=0.05))
FIGHT = {"a": BLADE, "b": BLASTER, "map": "default_arena", "seed": 1}


def routes(world):
    groups = (
        site,
        accounts,
        social,
        seasons,
        moderation,
        editors,
        wrongdoers,
        teamwork,
        partial_releases,
        merges,
        art_and_files,
        sync,
        previews,
        lab,
        play,
        builds,
        content_api,
    )
    return [route for group in groups for route in group(world)]


def site(world):
    yield from (get(ANYONE, name) for name in ("home", "workshop", "health", "api:openapi-view", "api:openapi-json"))
    yield get(ANYONE, "welcome_fight", 0)
    yield get(NOBODY, "api:api-root")
    yield get(ANYONE, "script_translations", "any", "zh-hans")
    yield api(ANYONE, "GET enums")
    yield api(ANYONE, "GET catalogue.schema.json")


def accounts(world):
    someone = world.users["stranger"].pk
    newcomer = {"username": "newcomer", "email": "", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    yield from (get(ANYONE, name) for name in ("sign_in", "sign_up", "forgot_password"))
    yield post(ANYONE, "sign_in", form={"username": world.player.username, "password": PASSWORD, "next": "/play/"})
    yield post(ANYONE, "sign_up", form=newcomer)
    yield post((*SIGNED_IN, "visitor"), "sign_out")
    yield post((*SIGNED_IN, "visitor"), "set_language", form={"language": "nl", "next": "/"})
    yield post(ANYONE, "forgot_password", form={"email": "someone@example.com"}, changes=False)
    yield Route("GET", reset_path(world.hermit), ANYONE)
    yield get(NOBODY, "first_admin", "0" * 32)
    yield get(ANYONE, "invitation", world.invitation_secret)
    yield post(ANYONE, "invitation", world.invitation_secret, form=newcomer)
    for name in ("account", "settings", "security", "tokens", "own_data", "download_own_data", "wallet"):
        yield get(SIGNED_IN, name)
    yield piece(SIGNED_IN, "wallet", before=10**9)
    yield post(SIGNED_IN, "account", form={"display_name": "Renamed", "avatar_id": "stock-1"})
    yield post(SIGNED_IN, "settings", form={"language": "nl", "music_volume": 1, "sfx_volume": 2})
    yield post(SIGNED_IN, "security", form={"email": "someone@example.com", "password": PASSWORD})
    passwords = {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    yield post(SIGNED_IN, "security", form=passwords)
    yield post(SIGNED_IN, "tokens", form={"label": "Game"})
    yield post(OWNER, "revoke_token", world.player.tokens.get().pk)
    yield post(SIGNED_IN, "own_data", form={"password": PASSWORD})
    yield post(SIGNED_IN, "wallet", form={"acorns": 1, "direction": 1, "key": someone})
    yield get(ANYONE, "avatar", "stock-1")
    yield post(SIGNED_IN, "avatar_upload", files={"image": PICTURE})
    yield get(ADMINS, "people")
    yield get(ADMINS, "people", q="str")
    yield post(ADMINS, "people", form={"role": "artist", "note": "For a painter"})
    yield post(ADMINS, "set_sign_up")
    yield post(ADMINS, "set_role", someone, form={"role": "artist"})
    yield ask(ADMINS, "reset_link", someone)
    yield post(ADMINS, "revoke_invitation", world.invitation.pk)
    yield from (api(SIGNED_IN, f"GET {path}") for path in ("me", "me/settings", "me/position"))
    yield api(SIGNED_IN, "GET me/ledger", query={"limit": 20, "before": 0})
    yield api(SIGNED_IN, "PATCH me", {"display_name": "Renamed", "avatar_id": "stock-2"})
    yield api(SIGNED_IN, "PATCH me/settings", {"music_volume": 1, "language": "nl", "notifications": False})
    yield api(SIGNED_IN, "PUT me/position", {"x": 1.5, "y": 2.5, "scene": "Forest", "direction": 1})
    yield api(SIGNED_IN, "POST me/exchange", {"acorns": 1, "key": "first"})


def social(world):
    yield from (get(SIGNED_IN, name) for name in ("notices", "friends"))
    yield piece(SIGNED_IN, "friends", q="her")
    yield post(SIGNED_IN, "friendship", world.hermit.username, form={"part": "", "next": "/friends/"})
    yield from (get(ANYONE, name) for name in ("online", "leaderboards"))
    for user in (world.player, world.hermit):
        yield get(ANYONE, "profile", user.username)
        yield piece(ANYONE, "profile_play", user.username)
        yield api(ANYONE, f"GET players/{user.username}")
    for board in ("level", "rating", "gauntlet"):
        for who, view in ((ANYONE, "top"), (SIGNED_IN, "around"), (SIGNED_IN, "friends")):
            yield get(who, "leaderboard", board, view=view, after="")
            yield api(who, f"GET leaderboards/{board}", query={"view": view, "after": ""})
    yield api(SIGNED_IN, "GET me/friends")
    yield api(ANYONE, "GET online-players", query={"offset": 0})
    yield api(ANYONE, "GET players", query={"q": "er"})


def seasons(world):
    ended, current = world.season.number, current_season()
    yield get(ANYONE, "seasons")
    yield api(ANYONE, "GET seasons")
    yield api(SIGNED_IN, "GET me/seasons")
    for who, view in ((ANYONE, "top"), (SIGNED_IN, "around"), (SIGNED_IN, "friends")):
        yield get(who, "season_board", ended, "rating", view=view, after="")
        yield api(who, f"GET seasons/{ended}/leaderboards/level", query={"view": view, "after": ""})
    yield get(ADMINS, "manage_seasons")
    yield api(ADMINS, "GET seasons/preview")
    yield post(ADMINS, "end_season", current, form={"release": world.release.number})
    yield api(ADMINS, f"POST seasons/{current}/end")


def moderation(world):
    player, build, stranger = world.player, world.shared_build.pk, world.users["stranger"]
    others, why = [name for name in SIGNED_IN if name not in OWNER], {"reason": "Against the rules"}
    yield get(SIGNED_IN, "report_player", world.hermit.username)
    yield post(SIGNED_IN, "report_player", world.hermit.username, form={"aspect": "name", "note": "Look"})
    yield get(SIGNED_IN, "report_build", build)
    yield post(others, "report_build", build, form={"aspect": "build", "note": "Look"})
    yield api(SIGNED_IN, f"POST players/{world.hermit.username}/reports", {"aspect": "name", "note": "Look"})
    yield api(others, f"POST builds/{build}/reports", {"note": "Look"})
    yield from (get(ADMINS, name, page=1) for name in ("complaints", "banned", "admin_log"))
    yield from (get(ADMINS, "person", user.pk) for user in (player, world.outlaw))
    yield post(ADMINS, "dismiss_complaints", player.pk, player.complaints.latest("id").pk)
    for name, subject in (("take_measure", "ban"), ("take_measure", "name"), ("take_down_build", build)):
        yield get(ADMINS, name, player.pk, subject)
        yield post(ADMINS, name, player.pk, subject, form={**why, "seen": ""})
    yield from (api(ADMINS, f"GET {path}", query={"offset": 0}) for path in ("reports", "bans"))
    yield api(ADMINS, "GET admin-log", query={"before": 10**9})
    yield from (api(ADMINS, f"POST players/{stranger.username}/{act}", why) for act in ("ban", "lock"))
    yield api(ADMINS, f"POST players/{stranger.username}/takedowns", {"what": "name", **why})
    yield api(ADMINS, f"POST players/{player.username}/builds/{build}/takedown", why)
    yield api(ADMINS, f"DELETE players/{player.username}/reports", query={"up_to": 10**9})
    yield from (api(ADMINS, f"DELETE players/{world.outlaw.pk}/{act}") for act in ("ban", "takedowns"))


def wrongdoers(world):
    """What is left of a banned player, and of a build that was taken down."""
    outlaw, matches = world.outlaw.username, world.wrongdoers_matches
    yield from (get(NOBODY, name, outlaw) for name in ("profile", "profile_play", "report_player"))
    yield api(NOBODY, f"GET players/{outlaw}")
    yield api(NOBODY, f"POST players/{outlaw}/reports", {"aspect": "name"}, changes=False)
    for build in world.wrongdoers:
        yield from (get(NOBODY, name, build.pk) for name in ("build", "build_poster", "report_build"))
        yield from (api(NOBODY, f"GET builds/{build.pk}{part}") for part in ("", "/field"))
        yield api(NOBODY, f"POST builds/{build.pk}/copy", changes=False)
        yield api(NOBODY, f"PUT me/favourites/{build.pk}", changes=False)
    for match in matches:
        yield from (get(OWNER, "match", match.pk), api(OWNER, f"GET me/matches/{match.pk}"))
    for replay in (world.wrongdoers_replay, *(match.replays.get().replay for match in matches)):
        yield from (get(ANYONE, name, replay.key) for name in ("replay", "replay_data"))


def first_of(kind):
    return saved(kind, Draft().search(kind, limit=1)[0]["id"])


def form_of(entry, **typed):
    return {"_uid": entry["uid"], "_version": entry["version"], "_copy": "", "_marks": "{}", **typed}


def loadout():
    build = KINDS["build"]
    slots = ("top_id", "weapon_id", "shaft_id", "chassis_id", "screw_id", "core_id", "deck")
    return {name: build.specs[name].as_text(build.defaults[name]) for name in slots}


def editors(world):
    for key, kind in KINDS.items():
        yield get(TEAM, "record_list", key)
        yield get(TEAM, "record_edit", key, first_of(key)["id"])
        yield get(TEAM, "grid", key)
        yield piece(TEAM, "grid_rows", key)
        if not kind.is_single:
            yield get(DESIGNERS, "record_new", key)
    spare = saved("wheel", world.draft_id)
    yield get(DESIGNERS, "record_new", "wheel", copy=spare["id"], name="Copy")
    yield piece(TEAM, "record_list", "wheel", q="e", sort="-name", page=1)
    yield piece(TEAM, "record_rows", "wheel", q="e", sort="name", page=1)
    yield piece(TEAM, "record_options", "wheel", q="e")
    yield piece(DESIGNERS, "trait_choices", "weapon")
    yield piece(DESIGNERS, "trait_choices", "trait")
    yield piece(DESIGNERS, "trait_choices", "weapon", q="e")
    yield piece(TEAM, "trait_cards", "status", example="burst", owner="", index=9)
    yield piece(TEAM, "trait_cards", "wheel", trait=first_of("trait")["uid"], owner=spare["uid"])
    yield piece(TEAM, "record_uses", "weapon", world.draft_weapon)
    yield ask(TEAM, "record_check", "wheel", form=form_of(spare, id="renamed", spin_hp_max="120"))
    yield post(DESIGNERS, "record_save", "wheel", form=form_of(spare, spin_hp_max="120", name="Sturdy"), fragment=True)
    yield post(TEAM, "record_save", "wheel", form=form_of(spare, sprite=world.sprite), fragment=True)
    yield post(DESIGNERS, "record_delete", "wheel", form=form_of(spare), fragment=True)
    yield ask(TEAM, "draft_loadout", form={**loadout(), "piece": "whole", "open": "wheel", "q": ""})
    yield piece(TEAM, "grid_matches", "wheel", q="e")
    row = {"uid": spare["uid"], "version": spare["version"], "cells": {"spin_hp_max": "120"}}
    yield post(DESIGNERS, "grid_save", "wheel", json={"rows": [row], "check_only": False}, fragment=True)
    yield ask(TEAM, "grid_numbers", "wheel", json={"columns": {"price": ["25 000"]}, "pasted": True})


def teamwork(world):
    ware, old, new = saved("wheel", world.ware), world.old_release.number, world.release.number
    notes = {"note": "Tuned", "note_zh": "调整"}
    yield from (get(TEAM, name, page=1) for name in ("activity", "deleted_records", "releases", "publish"))
    yield get(TEAM, "activity", by=world.users["designer"].username, kind="wheel")
    yield get(TEAM, "batch", world.batch.pk)
    yield post(DESIGNERS, "undo_batch", world.batch.pk, form={"later": "", "token": ""})
    yield get(TEAM, "record_history", "wheel", ware["uid"])
    yield post(DESIGNERS, "restore_version", "wheel", ware["uid"], 1, form={"seen": ware["version"]})
    yield piece(TEAM, "find", q="e")
    yield from review(world)
    yield piece(TEAM, "branch_menu")
    yield get(TEAM, "switch_branch", next=f"/b/{world.branch.name}/workshop/edit/wheel/{world.ware}/")
    yield get(TEAM, "release", new)
    yield get(TEAM, "compare_releases", old=old, new=new)
    yield post(DESIGNERS, "publish_draft", form={**notes, "shown": candidate(Draft()).shown})
    yield post(DESIGNERS, "discard_change", form={"uid": ware["uid"]})
    yield get(DESIGNERS, "move_changes")
    yield get(DESIGNERS, "roll_back", old)
    yield post(DESIGNERS, "roll_back", old, form={**notes, "seen": new})
    yield get(ANYONE, "patch_notes")
    yield get(ANYONE, "patch_notes", old, page=1)
    yield get(ANYONE, "patch_notes_file", new, "zh")
    yield api(ANYONE, "GET releases/latest")
    for path in ("", "/draft", f"/{new}", f"/{new}/catalogue", f"/{old}/compare/{new}"):
        yield api(TEAM, f"GET releases{path}")
    yield api(DESIGNERS, "POST releases", notes)
    yield api(DESIGNERS, f"POST releases/{old}/rollback", {**notes, "draft_too": False})


def partial_releases(world):
    """The build brings its weapon along."""
    uid, item = saved("build", world.draft_id)["uid"], f"build.{world.draft_id}"
    only, shown = tick_key(uid), candidate(Draft(), [uid]).shown
    yield get(TEAM, "publish", only=only, q="")
    yield piece(TEAM, "publish", **{"except": tick_key(saved("weapon", world.draft_weapon)["uid"])})
    yield post(DESIGNERS, "publish_draft", form={"note": "Some", "only": only, "shown": shown})
    yield get(DESIGNERS, "move_changes", only=only)
    moving = fingerprint(plan_move(Draft(), [uid]).changes)
    yield post(DESIGNERS, "move_changes", form={"only": only, "name": "held-back", "shown": moving})
    yield api(TEAM, "GET releases/draft", query={"only": item})
    yield api(DESIGNERS, "POST releases", {"note": "Some", "only": [item]})


def merges(world):
    branch, merged = world.clashing_branch, world.merged_branch
    plan = MergePlan(BranchDraft(branch))
    [clash] = plan.clashes
    chosen = {"seen": plan.stamp.batch, "choices": f"{clash.key}=branch"}
    yield from (get(TEAM, "branch", branch.name), get(TEAM, "merge_branch", branch.pk))
    yield ask(TEAM, "branch_checks", branch.pk, form=chosen)
    yield post(DESIGNERS, "merge_branch", branch.pk, form={**chosen, f"side:{clash.key}": "branch", "merge": ""})
    yield post(DESIGNERS, "delete_branch", branch.pk, form={"seen": last_edit(BranchDraft(branch))})
    yield api(TEAM, f"GET branches/{branch.name}")
    yield api(DESIGNERS, f"POST branches/{branch.name}/merge", query={"prefer": "draft"})
    yield api(NOBODY, f"POST branches/{branch.name}/merge", changes=False)
    yield api(DESIGNERS, f"DELETE branches/{branch.name}")
    yield from (get(TEAM, "branch_by_number", merged.pk), get(TEAM, "batch", world.merge.pk))
    yield post(DESIGNERS, "undo_batch", world.merge.pk, form={"later": "", "token": ""})


def review(world):
    number, draft = world.branch.pk, BranchDraft(world.branch)
    remark = {"text": world.prefix + "Nice", "uid": saved("wheel", world.ware)["uid"], "field": "sprite"}
    yield get(TEAM, "branches", page=1)
    yield post(TEAM, "branches", form={"new_branch": "started-by-form", "next": "/workshop/art/"})
    yield post(ADMINS, "merge_policy", form={"needs_approval": "on"})
    yield get(TEAM, "branch", world.branch.name, page=1)
    yield from (get(TEAM, name, number) for name in ("branch_by_number", "merge_branch", "delete_branch"))
    yield ask(TEAM, "branch_checks", number, form={"choices": ""})
    yield ask(TEAM, "merge_branch", number, form={"seen": draft.stamp.batch, "choices": "", "rest": "", "turn": 1})
    yield post(TEAM, "merge_branch", number, form={"seen": draft.stamp.batch, "merge": ""})
    yield post(TEAM, "delete_branch", number, form={"seen": last_edit(draft)})
    yield post(DESIGNERS, "approve_branch", number, form={"seen": last_edit(draft)})
    yield post(TEAM, "withdraw_approval", number, changes=False)
    yield post(TEAM, "ask_for_review", number, form={"colleague": world.users["admin"].pk})
    yield post(TEAM, "comment", number, form={**remark, "shown": remark["uid"]}, fragment=True)
    yield ask(TEAM, "delete_comment", number, form={"comment": 0})


def art_and_files(world):
    spare = saved("wheel", world.draft_id)
    place = f"tops/{spare['id']}"
    for who, digest in ((ANYONE, world.sprite), (TEAM, world.draft_sprite)):
        yield get(who, "sprite", digest)
        yield from (get(who, name, digest) for name in ("sprite_sheet", "moving_sprite"))
        yield from (api(who, f"GET sprites/{digest}{part}") for part in ("", "/frames", "/sheet"))
    for who, digest in ((ANYONE, world.sound), (TEAM, world.draft_sound), (TEAM, world.branch_sound)):
        yield get(who, "sound", digest)
        yield api(who, f"GET sounds/{digest}")
    yield api(TEAM, "POST sounds", files={"file": SOUND})
    yield piece(TEAM, "art_place", "fire", "basic_blaster")
    yield Route("GET", sprite_url("wheel", Draft().entry("wheel", "default_top")), ANYONE)
    yield get(TEAM, "art")
    yield piece(TEAM, "art", slot="tops", show="missing", q="e", page=1)
    yield piece(TEAM, "art_place", "tops", spare["id"])
    yield post(TEAM, "art_place", "tops", spare["id"], form={"sprite": world.sprite, "pixel_art": "true"})
    yield post(TEAM, "art_review", form={"paths": PICTURE[0]}, files={"files": PICTURE}, fragment=True)
    yield post(TEAM, "art_review", form={"paths": SOUND[0]}, files={"files": SOUND}, fragment=True)
    yield post(TEAM, "art_apply", form={"file": "a.png", "digest": world.sprite, "target": place}, fragment=True)
    yield piece(TEAM, "art_target", target=place)
    yield ask(TEAM, "art_drawn", "wheel", "sprite", form=form_of(spare))
    yield ask(TEAM, "art_arena", form=form_of(saved("map", world.draft_id)))
    yield ask(TEAM, "art_fitting", "wheel", "sprite", form=form_of(spare))
    yield api(TEAM, "POST sprites", files={"file": PICTURE})
    yield api(TEAM, f"GET sprites/{world.sprite}/cut", query={"square": "true"})
    yield api(TEAM, f"POST sprites/{world.sprite}/edited", {"columns": 2, "ms": 80, "pivot": {"x": 0.2}, "scale": 1.5})
    yield api(TEAM, f"POST sprites/{world.sprite}/trimmed", query={"square": "true"})
    table = {"format": "csv", "kind": "wheel", "release": world.release.number}
    yield from (get(TEAM, name, language="nl", show="all", q="e") for name in ("translations", "translations_workbook"))
    yield post(DESIGNERS, "starter_translations", changes=False)
    translated = {"text": "Reserve", "was": spare["name_nl"], "source": spare["name"]}
    yield post(DESIGNERS, "save_translation", "wheel", spare["uid"], "name", "nl", form=translated, fragment=True)
    yield get(TEAM, "files")
    yield piece(TEAM, "files", **table)
    yield get(TEAM, "export", **table)
    yield ask(DESIGNERS, "import", form={"kind": "wheel", "paths": SHEET[0], "prefer": ""}, files={"files": SHEET})
    yield post(DESIGNERS, "import", form={"apply": "", "seen": ""}, files={"files": SHEET}, fragment=True)
    yield api(DESIGNERS, "POST import", query={"kind": "wheel"}, files={"file": SHEET})
    yield from (api(TEAM, f"GET {path}", query=table) for path in ("export", "export/caveats"))


def pushing(who, offer, **query):
    files = {"offer.json": json.dumps(offer), f"sounds/{SOUND[0]}": SOUND[1]}
    return api(who, "POST sync/push", files={"file": ("offer.zip", zipped(files))}, query=query)


def offer_of(world):
    """It makes one record, gives another a sound, and deletes a third."""
    mark, weapon = mark_of(Draft().stamp), saved("weapon", world.draft_weapon)
    entry = {"uid": weapon["uid"], "id": weapon["id"], "hit_sound": SOUND[0]}
    files = [
        {"path": f"weapon/{weapon['id']}.json", "entry": entry, "listed": mark, "committed": [entry], "doubt": ""},
        {"path": "wheel/synced_wheel.json", "entry": {"name": "Synced", "radius": 0.5, "traits": [], "imported": {}}},
    ]
    absent = [{"uid": saved("shaft", world.synced_shaft)["uid"], "listed": mark, "doubt": ""}]
    return {"label": "content", "since": mark, "prefer": "file", "files": files, "absent": absent}


def sync(world):
    offer, in_branch = offer_of(world), {"branch": world.branch.name}
    asked = {"since": offer["since"], "marks": [offer["since"]], "uids": [offer["absent"][0]["uid"]]}
    yield api(TEAM, "POST sync/pull", {"since": ""}, changes=False)
    yield api(TEAM, "POST sync/pull", asked, query=in_branch, changes=False)
    yield from (pushing(DESIGNERS, offer), pushing(DESIGNERS, offer, **in_branch))
    yield pushing(TEAM, {**offer, "files": offer["files"][:1], "absent": []})
    for name in (f"sprites/{world.branch_sprite}.png", f"sounds/{world.branch_sound}.ogg"):
        yield api(TEAM, "GET sync/art", query={"name": name})


def previews(world):
    fight, unreleased = {**FIGHT, "duels": 20}, {"a": world.draft_id, "b": BLASTER, "duels": 20}
    yield get(ANYONE, "matchup", **FIGHT)
    yield piece(ANYONE, "preview_choices", "matchup", **FIGHT, find="e", content="release")
    yield piece(ANYONE, "preview", "matchup", **fight, view="duels")
    yield piece(ANYONE, "preview", "matchup", view="aim", angle_a=10, angle_b=100)
    yield piece(ANYONE, "preview", "matchup", view="dummy", seconds=2, distance=4, hp=50, moving="true")
    yield piece(ANYONE, "preview", "matchup", view="gauntlet")
    yield piece(ANYONE, "preview_replay", "matchup", **FIGHT, index=1)
    yield piece(TEAM, "preview", "matchup", **unreleased)
    yield piece(TEAM, "preview_replay", "matchup", map=world.draft_id)
    yield post(SIGNED_IN, "preview_save", "matchup", query={**FIGHT, "seed": 2}, fragment=True)
    for name in ("preview", "preview_choices", "preview_replay"):
        yield ask(SIGNED_IN, name, "loadout", form={**loadout(), "name": "Mine", "baseline": ""}, query={"duels": 20})
    for kind in VIEWS:
        yield ask(TEAM, "preview", kind, form=form_of(first_of(kind)), query={"duels": 20})
    yield piece(TEAM, "wave_curve")
    yield get(SIGNED_IN, "replays", page=1)
    for name in ("replay", "replay_data", "replay_image"):
        yield get(ANYONE, name, world.replay.key)
        yield get(TEAM, name, world.draft_replay.key)
    yield post(OWNER, "replay_delete", world.replay.key)
    for who, asked in (
        (ANYONE, {**fight, "replay": "closest"}),
        (ANYONE, {**FIGHT, "angles": [0.5, 2]}),
        (TEAM, unreleased),
        (TEAM, {**fight, "overrides": {DAMAGE: 7}}),
    ):
        yield api(who, "POST simulate", asked, changes=False)


def lab(world):
    sweep = world.jobs["sweep"].pk
    yield get(TEAM, "lab", page=1)
    yield get(TEAM, "lab_usage", kind="weapon", release=world.release.number)
    yield get(TEAM, "lab_usage", format="csv")
    yield get(TEAM, "lab_vary", vary=DAMAGE)
    for study, settings in QUICK_STUDIES.items():
        yield get(TEAM, "lab_new", study)
        yield post(TEAM, "lab_new", study, form={**settings, "seed": 1, "precision": "10"})
        yield api(TEAM, f"POST lab/{study}", {**settings, "seed": 1})
        yield get(TEAM, "lab_report", world.jobs[study].pk)
    yield get(TEAM, "lab_new", "solve", **QUICK_STUDIES["solve"], low=1, high=9, find_build="e")
    yield get(TEAM, "lab_new", "tune", meta="true", find_lock="cost", band=40)
    yield get(TEAM, "lab_report", world.waiting_job.pk)
    yield piece(TEAM, "lab_progress", sweep, edition="", frame="report")
    yield post(TEAM, "lab_release_check", fragment=True)
    yield post(TEAM, "lab_release_check", fragment=True, query={"study": "exploits"})
    yield get(TEAM, "lab_compare", content=world.branch.name, against="release")
    yield post(DESIGNERS, "lab_manage", sweep, form={"action": "keep"})
    yield post(DESIGNERS, "lab_apply", sweep, form={"choice": 0})
    yield api(TEAM, "GET lab/jobs", query={"before": 10**9})
    yield api(TEAM, f"GET lab/jobs/{sweep}")
    yield api(TEAM, f"GET lab/jobs/{sweep}/export", query={"format": "csv"})
    yield api(TEAM, "GET lab/usage", query={"release": world.release.number})
    yield api(DESIGNERS, f"POST lab/jobs/{world.waiting_job.pk}/cancel")
    yield api(DESIGNERS, f"POST lab/jobs/{sweep}/apply", query={"choice": 0})


def play(world):
    match = world.match.pk
    yield from (get(SIGNED_IN, name) for name in ("play", "achievements"))
    yield from (post(SIGNED_IN, name) for name in ("claim_daily_reward", "play_ladder", "play_gauntlet"))
    yield get(SIGNED_IN, "matches", page=1)
    for played in (world.match, world.gauntlet, world.defence, world.endless_run):
        yield get(OWNER, "match", played.pk)
        yield api(OWNER, f"GET me/matches/{played.pk}")
    yield from (get(ANYONE, name, world.endless_run.replays.get().replay.key) for name in ("replay", "replay_image"))
    yield get(OWNER, "match", match, watch="")
    yield from (get(OWNER, name, match, 1) for name in ("match_duel", "match_duel_data"))
    yield get(NOBODY, "match_duel", world.defence.pk, 1)
    yield post(OWNER, "save_match", match, form={"saved": "yes"})
    yield get(ANYONE, "usage", kind="spell", sort="wins", release="latest", page=1)
    yield api(ANYONE, "GET usage", query={"release": world.release.number, "sort": "wins", "limit": 5, "offset": 0})
    yield get(ANYONE, "shop")
    yield get(ANYONE, "shop", shelf="spell", q="e", page=1)
    yield from (get(ANYONE, "item", *item) for item in (("weapon", "basic_blade"), ("wheel", world.ware)))
    yield get(NOBODY, "item", "weapon", world.draft_weapon)
    for who, kind, key in ((SIGNED_IN, "wheel", world.ware), (NOBODY, "weapon", world.draft_weapon)):
        yield from (piece(who, "item_advice", kind, key), api(who, f"GET me/advice/{kind}/{key}"))
    yield post(SIGNED_IN, "buy_item", "wheel", world.ware, form={"price": "2 eikels"})
    yield from (api(SIGNED_IN, f"GET me/{path}") for path in ("daily-reward", "daily-limits", "goals", "items"))
    yield api(SIGNED_IN, "POST me/daily-reward")
    yield api(SIGNED_IN, "POST me/items", {"kind": "wheel", "id": world.ware})
    yield api(SIGNED_IN, "GET me/matches", query={"offset": 0, "saved": "false"})
    yield from (api(SIGNED_IN, "POST me/matches", {"mode": mode}) for mode in ("ladder", "gauntlet"))
    yield api(OWNER, f"PATCH me/matches/{match}", {"saved": True})
    yield api(OWNER, f"GET me/matches/{match}/duels/1")


def builds(world):
    shared, private = world.shared_build.pk, world.private_build.pk
    form = {**loadout(), "name": "Spinner", "note": "Quick"}
    yield from (get(SIGNED_IN, name) for name in ("my_builds", "new_build"))
    yield post(SIGNED_IN, "new_build", form=form, fragment=True)
    yield ask(SIGNED_IN, "player_loadout", form={**loadout(), "piece": "whole", "open": "wheel", "q": ""})
    yield get(OWNER, "edit_build", shared)
    yield post(OWNER, "edit_build", shared, form=form, fragment=True)
    yield post(OWNER, "share_build", shared, form={"shared": "no"})
    yield from (post(OWNER, name, private) for name in ("activate_build", "fit_own_items", "delete_build"))
    yield post(OWNER, "mark_build_seen", shared)
    filters = {"part": "weapon.basic_blade", "element": "", "author": world.player.username, "sort": "date"}
    yield get(ANYONE, "gallery")
    yield get(ANYONE, "gallery", **filters, page=1)
    yield api(ANYONE, "GET builds", query={**filters, "offset": 0})
    yield from (get(ANYONE, "gallery", q="e", favourites="on"), api(ANYONE, "GET builds", query={"q": "e"}))
    yield piece(ANYONE, "chosen_builds", build=[shared, private])
    yield post(SIGNED_IN, "favourite_build", shared, form={"favourite": "no"})
    yield api(SIGNED_IN, "GET me/favourites")
    yield api(SIGNED_IN[::-1], f"PUT me/favourites/{shared}")
    yield api(NOBODY, f"PUT me/favourites/{private}", changes=False)
    yield api(SIGNED_IN, f"DELETE me/favourites/{shared}")
    for who, copiers, build in ((ANYONE, SIGNED_IN, shared), (OWNER, OWNER, private)):
        yield from (get(who, name, build) for name in ("build", "build_poster"))
        yield from (piece(who, "build_field", build), api(who, f"GET builds/{build}/field"))
        yield from (piece(who, "build_replay", *pair) for pair in ((shared, build), (build, shared)))
        yield from (get(who, name, build=[shared, build]) for name in ("compare", "practice"))
        yield post(copiers, "copy_build", build)
        yield api(who, f"GET builds/{build}")
        yield api(copiers, f"POST builds/{build}/copy")
    yield api(SIGNED_IN, "GET me/builds")
    yield api(SIGNED_IN, "POST me/builds", {"name": "Spinner", "note": "", "loadout": {"top_id": "default_top"}})
    yield api(OWNER, f"PATCH me/builds/{shared}", {"name": "Renamed", "shared": False, "loadout": {"deck": []}})
    yield api(OWNER, f"DELETE me/builds/{shared}")


def content_api(world):
    for kind in KINDS:
        yield api(TEAM, f"GET content/{kind}")
    spare = saved("wheel", world.draft_id)
    path = f"content/wheel/{spare['id']}"
    yield api(TEAM, "GET content/wheel", query={"q": "e", "limit": 10, "offset": 0})
    yield api(TEAM, f"GET {path}")
    yield api(DESIGNERS, "POST content/wheel", {"id": "made_by_api", "name": "Made", "radius": 0.5})
    yield api(DESIGNERS, f"PATCH {path}", {"version": spare["version"], "spin_hp_max": 120})
    yield api(TEAM, f"PATCH {path}", {"version": spare["version"], "pixel_art": True})
    yield api(DESIGNERS, f"DELETE {path}", query={"version": spare["version"]})
    branch = world.branch.name
    yield api(TEAM, f"GET {path}", query={"branch": branch})
    yield api(DESIGNERS, "POST content/wheel", {"id": "made_by_api"}, query={"branch": branch})
    yield from (api(TEAM, f"GET {each}") for each in ("branches", f"branches/{branch}"))
    yield api(TEAM, "POST branches", {"name": "started-by-api"})
    yield api(TEAM, f"POST branches/{branch}/merge", query={"prefer": "branch"})
    yield api(TEAM, f"DELETE branches/{branch}")
