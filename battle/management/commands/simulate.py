import json
import math
import time
from typing import Any

import numpy as np
from django.core.management.base import CommandError, CommandParser
from numpy.typing import NDArray
from tqdm import tqdm

from battle.lab.studies.base import blaming
from battle.management.base import BUILD_HELP, MOST_THREADS
from battle.management.wording import worded, worded_change
from battle.previews.contents import CHOICE_HELP, ChosenContent
from battle.previews.figures import compared
from battle.previews.guests import WithGuests, read_build_key
from battle.previews.scenes import Scene
from battle.simulator import DEFAULT_MAP, ENGINE_VERSION, A, B, Matchup
from battle.simulator.summaries import Summary
from workshop.content.catalogue import Library
from workshop.content.kinds import KINDS
from workshop.management.base import SiteCommand

FIRST_STEP, LARGEST_STEP = 64, 100_000


class Command(SiteCommand):
    help = "Fights two draft builds and prints who won, how fast and by what."
    takes_branch = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("a", metavar="A", help=BUILD_HELP)
        parser.add_argument("b", metavar="B", help="its opponent")
        parser.add_argument("--map", default=DEFAULT_MAP, metavar="ID")
        parser.add_argument("--duels", type=int, default=2000, metavar="N")
        parser.add_argument("--seed", type=int, default=0, metavar="S")
        parser.add_argument("--threads", type=int, metavar="T", help="every core by default; the result is the same")
        parser.add_argument(
            "--set",
            action="append",
            default=[],
            metavar="KIND.ID.FIELD=VALUE",
            help="overrides a value for this run only; tuning is tuning.FIELD=VALUE",
        )
        parser.add_argument("--angles", metavar="RAD,RAD", help="one duel with these launch angles, A on the left")
        parser.add_argument("--against", metavar="CONTENT", help=f"also fight, without --set, in {CHOICE_HELP}")
        parser.add_argument("--json", action="store_true", help="with --angles this includes the trace")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["duels"] < 1:
            raise CommandError("--duels must be at least 1.")
        if options["threads"] is not None and not 1 <= options["threads"] <= MOST_THREADS:
            raise CommandError(f"--threads must be from 1 to {MOST_THREADS}.")
        angles = None if options["angles"] is None else read_angles(options["angles"])
        library: Library = WithGuests(self.draft)
        seed, sides = options["seed"], []
        for side in "ab":
            with blaming(side.upper()):
                sides.append(library.entry("build", read_build_key(options[side]))["id"])
        a, b = sides
        library = overridden(library, options["set"])
        catalogue = library.gather(("build", a), ("build", b), ("map", options["map"]))
        for path in (setting.partition("=")[0] for setting in options["set"]):
            kind, entry, name = library.locate(path)
            if not (catalogue.find(kind, [entry["id"]]) and KINDS[kind].specs[name].applies(entry)):
                self.stderr.write(f"Warning: this fight does not use {path}.")
        scene, summary, trace = Scene(catalogue, (a, b), options["map"]), Summary(), {}
        other = None if options["against"] is None else ChosenContent.named(options["against"])
        matchup, there = scene.matchup(), other and scene.matchup_in(other)
        if angles:
            recording = matchup.record(seed, angles=angles)
            summary.add(recording.result)
            trace = {
                "trace": [[round(value, 4) for value in row] for row in recording.trace()],
                "trace_truncated": recording.truncated,
            }
        else:
            here = fight(matchup, summary, options["duels"], seed, options["threads"], keeps_scores=bool(there))
        against = {}
        if other and there:
            if angles:
                here, theirs = recording.result.scores, there.record(seed, angles=angles).result.scores
            else:
                theirs = fight(there, Summary(), options["duels"], seed, options["threads"], keeps_scores=True)
            against = {"against": {"content": other.key, **compared(here, theirs)}}
        if options["json"]:
            asked = {"a": a, "b": b, "map": options["map"], "seed": seed, "engine_version": ENGINE_VERSION}
            self.stdout.write(json.dumps({**asked, **summary.as_json(), **trace, **against}))
        else:
            self.describe(summary, catalogue, a, b)
            if other:
                found = against["against"]
                self.stdout.write(f"\nIn {other.label}, A scores {worded(found['score']).strip()}")
                self.stdout.write(f"Change from there: {worded_change(found['change']).strip()}")

    def describe(self, summary: Summary, library: Library, a: str, b: str) -> None:
        self.stdout.write(f"Duels: {summary.duels:,}, lasting {summary.mean_seconds:.2f} s on average")
        a_wins, b_wins, draws = summary.outcomes
        counts = {f"A wins ({a})": a_wins, f"B wins ({b})": b_wins, "Draws": draws - summary.stopped}
        if summary.stopped:
            counts["Stopped undecided: too much work to simulate"] = summary.stopped
        for label, count in counts.items():
            self.stdout.write(f"{count:>12,} {count / summary.duels:>7.1%}  {label}")
        for side, build in ((A, a), (B, b)):
            self.stdout.write(f"\nDamage taken by {'AB'[side]} ({build}), per duel")
            for source, mean in summary.damage_to(side).items():
                self.stdout.write(f"{mean:>12.2f}  {source.damage_label(library)}")
        for met in summary.budgets:
            self.stdout.write(f"\n{met.describe(library)}")


def fight(
    matchup: Matchup, summary: Summary, duels: int, seed: int, threads: int | None, *, keeps_scores: bool
) -> NDArray[Any]:
    """In steps that grow until each takes about a second, so that the bar moves and memory stays flat."""
    size = FIRST_STEP
    kept: list[NDArray[Any]] = [np.empty(0)]
    with tqdm(total=duels, unit="duel", delay=2, leave=False, disable=None) as progress:
        while (left := duels - summary.duels) > 0:
            started = time.monotonic()
            summary.add(results := matchup.run(min(left, size), seed, first=summary.duels, threads=threads))
            if keeps_scores:
                kept.append(results.scores)
            progress.update(min(left, size))
            if time.monotonic() - started < 0.25:
                size = min(4 * size, LARGEST_STEP)
    return np.concatenate(kept)


def read_angles(text: str) -> list[float]:
    try:
        angles = [float(angle) for angle in text.split(",")]
    except ValueError:
        angles = []
    if len(angles) != 2 or not all(map(math.isfinite, angles)):
        raise CommandError(f"--angles needs two numbers in radians, such as 3.11,2.82, not {text!r}.")
    return angles


def overridden(library: Library, settings: list[str]) -> Library:
    for setting in settings:
        path, equals, value = setting.partition("=")
        if not equals:
            raise CommandError(f"--set needs KIND.ID.FIELD=VALUE, not {setting!r}.")
        library = library.with_value(path, value)
    return library
