from typing import Any

from django.core.management.base import CommandError, CommandParser

from battle.lab.jobs.rounds import Result
from battle.lab.reports.meta.presenter import DEAD_BELOW
from battle.lab.studies import Meta
from battle.lab.studies.base import blaming, read_share
from battle.lab.studies.searching.settling import MOST_SHARE
from battle.management.base import StudyCommand
from workshop.content.house import fielded_builds


class Command(StudyCommand):
    help = "Find the mix of builds that players will converge on, over the ladder's maps."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--level", metavar="N", help="only what is unlocked by then (default: everything)")
        parser.add_argument(
            "--check", metavar="SCORE", help="fail if a legal build scores more against the best mix of house builds"
        )
        parser.add_argument(
            "--start", action="append", dest="starts", metavar="BUILD", help="also try this; may be repeated"
        )
        parser.add_argument("--effort", help="how long to search (default: 1)")
        super().add_arguments(parser)

    def handle(self, *args: Any, check: str | None, **options: Any) -> None:
        with blaming("--check"):
            most = None if check is None else read_share(check, 0, 1)
        if most is not None and not fielded_builds(self.draft.catalogue()):
            raise CommandError("--check: there are no legal house builds to check.")
        settings = {name: options[name] for name in ("level", "starts", "effort", "maps", "seed")}
        job, result = self.run_study(Meta.read(**settings, from_last=most is not None), options["threads"])
        if options["json"]:
            self.print_json(job, **{name: value for name, value in result.items() if name != "finds"})
        else:
            self._print(result)
            self.stdout.write(f"\nReport #{job.pk} in the lab has the pictures and replays.")
        if most is not None and (counter := result["house"]["counter"])["score"] > most:
            raise CommandError(
                f"A legal build scores {counter['score']:.3f} against the best mix of house builds, "
                f"and the check allows {most:g}: {_spelled(counter['loadout'])}"
            )

    def _print(self, result: Result) -> None:
        write, counter = self.stdout.write, result["best_counter"]
        write(f"The mix: {result['effective_builds']:.1f} effective builds, in duels of {result['seconds']:.0f} s")
        for row in result["mix"]:
            write(f"  {row['share']:4.0%}  {_spelled(row['loadout'])}")
        verdict = "Settled" if result["settled"] else "Not settled"
        write(f"\n{verdict}: the best that further searches found scores {counter['score']:.1%} against it")
        write(f"        {_spelled(counter['loadout'])}")
        if result["house"]:
            write(
                f"Against the best mix of house builds, a legal build scores {result['house']['counter']['score']:.1%}"
            )
        items = result["items"].items()
        lists = {
            f"In over {MOST_SHARE:.0%} of the mix": [name for name, row in items if row["share"] > MOST_SHARE],
            f"Under {DEAD_BELOW:.0%} even in their best build": [
                name for name, row in items if not row["share"] and (row["best_score"] or 0) < DEAD_BELOW
            ],
            "Too cheap": [_repriced(name, row) for name, row in items if row["outlier"] == "cheap"],
            "Too dear": [_repriced(name, row) for name, row in items if row["outlier"] == "dear"],
            "Strong only together": [" + ".join(card["id"] for card in row["cards"]) for row in result["combinations"]],
        }
        for heading, names in lists.items():
            if names:
                write(f"\n{heading}: {', '.join(names)}")


def _repriced(name: str, row: Result) -> str:
    return f"{name} ({row['point_cost']} -> {row['suggested_cost']})"


def _spelled(loadout: Result) -> str:
    parts = ", ".join(key for name, key in loadout.items() if key and name != "deck")
    return f"{parts} [{' '.join(card or '-' for card in loadout['deck'])}]" if loadout["deck"] else parts
