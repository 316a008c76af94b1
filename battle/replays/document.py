"""A recording as a document that needs no content to be played. docs/replays.md describes the format."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from battle.replays.curves import UNITS, Tracks
from battle.replays.looks import Looks, names_of
from battle.simulator import DEFAULT_MAP, ENGINE_VERSION, EventKind, Gauntlet, Matchup, Outcome, Recording
from battle.simulator.duels import build_in
from battle.simulator.dummy import ARENA as DUMMY_ARENA
from battle.simulator.sources import PLAIN_KINDS
from workshop.art.pictures import picture_for
from workshop.art.sounds import sound_url
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS
from workshop.specs.text import title

FORMAT_VERSION = 1
BODY_TYPES = {"build": "top", "dummy": "top", "spell": "summon"}
STATES = ("stunned", "slowed", "boosted", "empowered")
EVENT_NAMES = {kind.value: kind.name.lower() for kind in EventKind}

Document = dict[str, Any]


def duel_replay(
    library: Library,
    a: str | Entry,
    b: str | Entry,
    *,
    map_id: str = DEFAULT_MAP,
    seed: int,
    index: int = 0,
    angles: Sequence[float] | None = None,
) -> Document:
    return matchup_replay(Matchup(library, a, b, map_id), seed, index, angles)


def matchup_replay(matchup: Matchup, seed: int, index: int, angles: Sequence[float] | None = None) -> Document:
    recording = matchup.record(seed, index, angles)
    origin = {"mode": "duel", "seed": seed, "index": index, "angles": angles and list(angles)}
    return {**origin, **_document(matchup.library, matchup.builds, matchup.arena, recording)}


def gauntlet_replay(
    library: Library,
    build: str | Entry,
    *,
    map_id: str = DEFAULT_MAP,
    wave_ids: Sequence[str] | None = None,
    endless: bool = True,
    seed: int,
    index: int = 0,
) -> Document:
    gauntlet = Gauntlet(library, build, wave_ids=wave_ids, map_id=map_id, endless=endless)
    recording = gauntlet.record(seed, index)
    cleared = int(recording.result.waves[0])
    reached = gauntlet.endless[: max(0, cleared + 1 - len(gauntlet.waves))]
    return {
        "mode": "gauntlet",
        "seed": seed,
        "index": index,
        **_document(library, [build_in(library, build)], library.entry("map", map_id), recording),
        "waves": [
            *map(names_of, gauntlet.waves),
            *({**names_of(wave), "strength": round(strength, 2)} for wave, strength in reached),
        ],
        "waves_cleared": cleared,
    }


def dummy_replay(library: Library, build: Entry, recording: Recording) -> Document:
    document = {"mode": "dummy", **_document(library, [build], DUMMY_ARENA, recording), "winner": None}
    for actor in document["actors"]:
        if document["sources"][actor["source"]]["kind"] == "dummy":
            actor.update(hp_max=1, hp=[0, UNITS["hp"]])
            actor.pop("hp_max_change", None)
    return document


def _document(library: Library, builds: Sequence[Entry], arena: Entry, recording: Recording) -> Document:
    looks = Looks(library, builds)
    sources = [looks.describe(source) for source in recording.sources]
    return {
        "format_version": FORMAT_VERSION,
        "engine_version": ENGINE_VERSION,
        "ticks": recording.ticks,
        "truncated": recording.truncated,
        "stopped": bool(recording.result.stopped),
        "winner": None if recording.outcome == Outcome.DRAW else recording.outcome.value,
        "arena": {
            **names_of(arena),
            "arena_radius": arena["arena_radius"],
            "placements": arena["placements"],
            "gravity_range": library.tuning["gravity_range"],
            "art": looks.arena(arena),
        },
        "sources": sources,
        "pictures": looks.pictures,
        "sounds": list(looks.sounds),
        "waves": [],
        "actors": [*_bodies(recording), *_things(recording)],
        "events": _events(recording.events),
    }


def _curves(tracks: Tracks, **channels: NDArray[Any]) -> Iterator[dict[str, list[int]]]:
    """Each actor's curves, without those that stay at zero. `x` always stays, as it says when the actor exists."""
    channels = {name: values for name, values in channels.items() if name == "x" or values.any()}
    for curves in zip(*(tracks.curves(values, UNITS[name]) for name, values in channels.items()), strict=True):
        yield {name: curve for name, curve in zip(channels, curves, strict=True) if name == "x" or any(curve[1::2])}


def _bodies(recording: Recording) -> Iterator[dict[str, Any]]:
    tracks = Tracks(recording.bodies)
    curves = _curves(
        tracks,
        **{name: tracks.column(name) for name in ("x", "y", "shield", "mana", "statuses")},
        radius_change=tracks.since_opening("radius"),
        hp_max_change=tracks.since_opening("hp_max"),
        angle=tracks.unwound(tracks.column("angle")),
        # The dummy's HP is too great for a whole number.
        hp=np.minimum(tracks.column("hp"), 1e9),
        state=np.sum([tracks.column(name) * 2**bit for bit, name in enumerate(STATES)], axis=0),
    )
    openings = tracks.openings[["uid", "source", "radius", "hp_max"]].tolist()
    for (uid, source, radius, hp_max), own in zip(openings, curves, strict=True):
        kind = BODY_TYPES.get(recording.sources[source].kind, "enemy")
        yield {"id": uid, "type": kind, "source": source, "radius": round(radius, 3), "hp_max": round(hp_max, 2), **own}


def _things(recording: Recording) -> Iterator[dict[str, Any]]:
    tracks = Tracks(recording.things)
    heading = tracks.unwound(np.arctan2(tracks.column("vy"), tracks.column("vx")))
    curves = _curves(tracks, x=tracks.column("x"), y=tracks.column("y"), angle=heading)
    openings = tracks.openings[["uid", "is_zone", "source", "radius", "damage_type"]].tolist()
    for (uid, is_zone, source, radius, damage_type), own in zip(openings, curves, strict=True):
        kind = "zone" if is_zone else "shot"
        yield {"id": uid, "type": kind, "source": source, "radius": round(radius, 3), "damage_type": damage_type, **own}


def _events(events: NDArray[Any]) -> list[list[Any]]:
    rows = events[["tick", "kind", "body", "source", "value", "detail", "x", "y"]].tolist()
    return [
        [tick, EVENT_NAMES[kind], body, source, round(value, 2), detail, round(x * UNITS["x"]), round(y * UNITS["y"])]
        for tick, kind, body, source, value, detail, x, y in rows
    ]


def entry_of(picture: Mapping[str, Any]) -> Entry:
    """With defaults for any fields that were added after the replay was saved."""
    return {**KINDS[picture["kind"]].defaults, **picture["entry"]}


def title_of(named: Mapping[str, Any]) -> str:
    return str(PLAIN_KINDS[named["kind"]]) if named.get("kind") in PLAIN_KINDS else title(named)


def presented(document: Document) -> Document:
    """As it is sent: titles in the reader's language, and an address for each picture and sound."""
    titled = {key: [{**named, "title": title_of(named)} for named in document[key]] for key in ("sources", "waves")}
    pictures = [picture_for(picture["kind"], entry_of(picture), picture["field"]) for picture in document["pictures"]]
    sounds = {"sounds": [{"url": sound_url(digest)} for digest in document["sounds"]]} if "sounds" in document else {}
    return {**document, **titled, **sounds, "pictures": pictures}
