from typing import Any

from django.core.management.base import CommandError, CommandParser

from battle.jobs.inline import run_inline
from battle.lab.commands import StudyCommand, read_range, worded
from battle.lab.studies import Matrix
from battle.lab.studies.base import BadSetting, blaming, read_share


class Command(StudyCommand):
    help = "Fight every draft build against every other. A build's score is (wins + draws / 2) / duels."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--duels", help=f"for each pair (default: {Matrix().duels})")
        parser.add_argument("--check", metavar="LOW,HIGH", help="fail if a score is outside this range")
        parser.add_argument("--build", action="append", dest="builds", metavar="ID", help="only these; may be repeated")
        parser.add_argument("--precision", default=0, help="stop a pair once its 95%% interval is this near")
        super().add_arguments(parser)

    def handle(self, *args: Any, check: str | None, **options: Any) -> None:
        ends = read_range("--check", "0,1" if check is None else check)
        with blaming("--check"):
            low, high = (read_share(end, 0, 1) for end in ends)
        if low > high:
            raise BadSetting("--check", "LOW is above HIGH.")
        study = Matrix.read(**{name: options[name] for name in ("builds", "maps", "duels", "precision", "seed")})
        job, result = run_inline(study, options["threads"])
        scores = {row["build"]: row["score"]["value"] for row in result["standings"]}
        outside = [build for build, score in scores.items() if not low <= score <= high]
        if options["json"]:
            self.print_json(job, scores=scores, outside=outside, duels=job.settings["duels"], **result)
        else:
            width = max(map(len, scores))
            for row in result["standings"]:
                self.stdout.write(f"{row['build']:<{width}}  {worded(row['score'])}")
        if outside:
            listed = ", ".join(f"{build} ({scores[build]:.3f})" for build in outside)
            raise CommandError(f"Outside {low:g} to {high:g}: {listed}.")
