from typing import Any

from django.core.management.base import CommandError, CommandParser

from battle.jobs.inline import run_inline
from battle.lab.commands import StudyCommand, read_range, worded
from battle.lab.studies import Solve

FAILURES = {
    "out_of_range": "No value from {low:g} to {high:g} gives {build} a score of {target:.1%}.",
    "jumps": "The score jumps past {target:.1%}, so no value from {low:g} to {high:g} gives it to {build}.",
}


class Command(StudyCommand):
    help = "Find the value of a field that gives build A a target score, and confirm it on fresh seeds."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("build", metavar="A")
        parser.add_argument("opponents", metavar="B", nargs="*", help="default: every other build")
        parser.add_argument("--vary", required=True, metavar="KIND.ID.FIELD")
        parser.add_argument("--between", metavar="LOW,HIGH", help="default: around today's value")
        parser.add_argument("--target", help="default: 0.5")
        parser.add_argument("--precision", help="default: 0.01")
        super().add_arguments(parser)

    def handle(self, *args: Any, between: str | None, **options: Any) -> None:
        low, high = (None, None) if between is None else read_range("--between", between)
        names = ("build", "opponents", "vary", "target", "precision", "maps", "seed")
        study = Solve.read(low=low, high=high, **{name: options[name] for name in names})
        job, result = run_inline(study, options["threads"])
        last, current = result["confirmation"], result["current"]
        if options["json"]:
            self.print_json(job, score=last["score"]["value"], target=job.settings["target"], **result)
        elif result["value"] is not None:
            self.stdout.write(f"{job.settings['vary']} = {result['value']}")
            self.stdout.write(f"  scores {worded(last['score'])} in {last['duels']} fresh duels")
            self.stdout.write(f"  today  {worded(current['score'])} at {current['value']}")
        if result["value"] is None:
            closest = f"The closest is {last['value']:g}, which scores {worded(last['score']).strip()}."
            raise CommandError(f"{FAILURES[result['outcome']].format(**job.settings)} {closest}")
