from typing import Any

from django.core.management.base import CommandError, CommandParser

from battle.lab.studies import Solve
from battle.management.base import BUILD_HELP, StudyCommand, read_range
from battle.management.wording import worded

FAILURES = {
    "out_of_range": "No value from {low:g} to {high:g} gives {build} a score of {target:.1%}.",
    "jumps": "The score jumps past {target:.1%}, so no value from {low:g} to {high:g} gives it to {build}.",
    "no_effect": "From {low:g} to {high:g}, {vary} changed nothing in any duel.",
    "stopped": "The work budget stopped too many duels to tell which value gives {build} a score of {target:.1%}.",
}


class Command(StudyCommand):
    help = "Find the value of a field that gives build A a target score, and confirm it on fresh seeds."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("build", metavar="A", help=BUILD_HELP)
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
        job, result = self.run_study(study, options["threads"])
        last, current = result["confirmation"], result["current"]
        if options["json"]:
            self.print_json(job, score=last["score"]["value"], target=job.settings["target"], **result)
        elif result["value"] is not None:
            self.stdout.write(f"{job.settings['vary']} = {result['value']}")
            self.stdout.write(f"  scores {worded(last['score'])} in {last['duels']} fresh duels")
            self.stdout.write(f"  today  {worded(current['score'])} at {current['value']}")
        if result["value"] is None:
            closest = f"The closest is {last['value']:g}, which scores {worded(last['score']).strip()}."
            cause = FAILURES[result["outcome"]].format(**job.settings)
            raise CommandError(f"{cause} {closest}" if result["outcome"] in ("out_of_range", "jumps") else cause)
