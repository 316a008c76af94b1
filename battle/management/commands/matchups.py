from pathlib import Path
from typing import Any

import numpy as np
import orjson
from django.core.management.base import CommandParser
from numpy.typing import NDArray
from tqdm import tqdm

from battle.lab.studies.base import blaming
from battle.management.base import add_threads
from battle.management.pairings import SHAPE, Pairings
from battle.management.wording import illegal_warning, stopped_warning
from battle.previews.contents import ChosenContent
from battle.simulator import DEFAULT_MAP, ENGINE_VERSION, Roster
from battle.simulator.roster import scores_of, seconds_of
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import Loadout, flaws
from workshop.management.base import SiteCommand
from workshop.specs.numbers import read_whole

MOST_DUELS = 1_000_000_000
DUELS_AT_ONCE = 100_000


class Command(SiteCommand):
    help = "Fight many pairs of loadouts or builds. A's score is (wins + draws / 2) / duels, as in simulate."
    takes_branch = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help=f"holds {SHAPE}; any other name is a build's id")
        parser.add_argument("--duels", default=2000, metavar="N", help="for each pair (default: 2000)")
        parser.add_argument("--map", default=DEFAULT_MAP, metavar="ID")
        parser.add_argument("--seed", type=int, default=0, metavar="S")
        parser.add_argument("--json", action="store_true", help="print only JSON")
        add_threads(parser)

    def handle(self, *args: Any, file: Path, seed: int, threads: int | None, **options: Any) -> None:
        with blaming("--duels"):
            duels, map_id = read_whole(options["duels"], 1, MOST_DUELS), options["map"]
        with blaming(str(file)):
            pairings = Pairings.read(file)

        def freeze() -> tuple[dict[str, Loadout], Catalogue]:
            with blaming(str(file)):
                loadouts = pairings.loadouts(self.draft)
            items = {item for loadout in loadouts.values() for item in loadout.items}
            return loadouts, self.draft.gather(("map", map_id), *items)

        loadouts, catalogue = self.draft.at_one_moment(freeze)
        illegal = {name: why for name, loadout in loadouts.items() if (why := " ".join(flaws(catalogue, loadout)))}
        roster = Roster(catalogue)
        numbers = np.array([roster.enter(loadouts[name]) for name in pairings.names], np.int32)
        totals = fight(roster, numbers[pairings.pairs], duels, seed, map_id, threads)
        (scores, seconds), stopped = totals[:2] / duels, totals[2].astype(int)
        if stopped.any():
            self.stderr.write(stopped_warning(int(stopped.sum()), len(scores) * duels), self.style.WARNING)
        if options["json"]:
            found = {"scores": scores, "seconds": seconds, "illegal": illegal, "stopped": int(stopped.sum())}
            asked = {"duels": duels, "map": map_id, "seed": orjson.Fragment(str(seed))}
            origin = {"engine_version": ENGINE_VERSION, "content": ChosenContent.of(self.draft).key}
            self.stdout.write(orjson.dumps(found | asked | origin, option=orjson.OPT_SERIALIZE_NUMPY).decode())
            return
        for name, why in illegal.items():
            self.stderr.write(illegal_warning(name, why), self.style.WARNING)
        width = max(map(len, pairings.names), default=1)
        names = [name.ljust(width) for name in pairings.names]
        self.stdout.write(f"{'A':<{width}}  {'B':<{width}}  A's score  Mean length")
        for (a, b), score, length, stops in zip(pairings.pairs, scores, seconds, stopped, strict=True):
            note = f"  {stops} stopped" if stops else ""
            self.stdout.write(f"{names[a]}  {names[b]}  {score:9.1%}  {length:9.2f} s{note}")


def fight(
    roster: Roster, pairs: NDArray[np.int32], duels: int, seed: int, map_id: str, threads: int | None
) -> NDArray[np.float64]:
    """Three rows, with each pair's sum of scores, of seconds and of stopped duels. In slices, so memory stays flat."""
    totals, count = np.zeros((3, len(pairs))), len(pairs) * duels
    with tqdm(total=count, desc="matchups", unit=" duels") as bar:
        for start in range(0, count, DUELS_AT_ONCE):
            places, indexes = np.divmod(np.arange(start, min(count, start + DUELS_AT_ONCE)), duels)
            a, b = pairs[places].T
            fought = roster.fight(a, b, np.uint64(seed % 2**64), indexes, map_id, threads=threads, progress=bar.update)
            for row, values in zip(totals, (scores_of(fought), seconds_of(fought), fought["stopped"]), strict=True):
                row[places[0] : places[-1] + 1] += np.bincount(places - places[0], values)
    return totals
