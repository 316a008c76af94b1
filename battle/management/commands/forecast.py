from typing import Any

from django.core.management.base import CommandParser

from battle.lab.jobs.rounds import Result
from battle.lab.studies import Forecast
from battle.management.base import StudyCommand
from battle.previews.contents import CHOICE_HELP, DRAFT


class Command(StudyCommand):
    help = "Let casual, regular and keen players live under the reward rules, and say when they own what."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", metavar="N", help="default: 90")
        parser.add_argument("--matches", metavar="N", help="a regular player's ladder matches a day (default: 10)")
        parser.add_argument("--gauntlet-runs", metavar="N", help="a regular player's runs a day (default: 1)")
        parser.add_argument("--against", help=f"also forecast {CHOICE_HELP} (default: the draft, with --branch)")
        super().add_arguments(parser)

    def handle(self, *args: Any, against: str | None, **options: Any) -> None:
        settings = {name: options[name] for name in ("days", "matches", "gauntlet_runs", "maps", "seed")}
        study = Forecast.read(**settings, against=against or (DRAFT if self.draft.branch else None))
        job, result = self.run_study(study, options["threads"])
        if options["json"]:
            self.print_json(job, **result)
            return
        self._print(result)
        if result["before"]:
            self.stdout.write(f"\nCompared with {job.against}:")
            self._print(result["before"])
        self.stdout.write(f"\nReport #{job.pk} in the lab has the charts and the day of each unlock.")

    def _print(self, found: Result) -> None:
        write, last_level = self.stdout.write, f"level {found['last_level']}"
        write(f"{'':8}{'matches':>8}{'first buy':>11}{last_level:>11}{'owns all':>11}   at the end")
        for name, life in found["habits"].items():
            days = (life[milestone] for milestone in ("first_purchase_on", "last_level_on", "owns_all_on"))
            milestones, end = "".join(f"{f'day {day}' if day else '-':>11}" for day in days), life["days"][-1]
            ending = f"level {end['level']}, {end['owned']} of {found['items']} items"
            write(f"{name:8}{life['habit']['matches']:>8}{milestones}   {ending}")
        beyond = found["out_of_reach"]
        lists = {
            "Out of a regular player's reach": [f"{item} ({cause})" for item, cause in beyond["items"].items()],
            "Met by nobody": beyond["goals"],
            "Asked for but never earned": beyond["resources"],
            "Earned but of no use": found["no_use"],
        }
        for heading, names in lists.items():
            if names:
                write(f"\n{heading}: {', '.join(names)}")
