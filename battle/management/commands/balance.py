from statistics import fmean
from typing import Any

from django.core.management.base import CommandError, CommandParser

from battle.lab.jobs.records import content_of
from battle.lab.jobs.rounds import Result
from battle.lab.reports.guests import guests_of
from battle.lab.studies import Matrix
from battle.lab.studies.base import BadSetting, blaming, read_share
from battle.lab.studies.tools.peers import pairs_within, peer_groups, peer_scores
from battle.management.base import BUILD_HELP, StudyCommand, read_range
from battle.management.wording import worded, worded_change
from battle.previews.contents import CHOICE_HELP


class Command(StudyCommand):
    help = "Fight every draft build against every other. A build's score is (wins + draws / 2) / duels."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--duels", help=f"for each pair (default: {Matrix().duels})")
        parser.add_argument(
            "--check",
            metavar="LOW,HIGH",
            help="fail if a score among builds with one starting rating is outside this range",
        )
        parser.add_argument(
            "--build", action="append", dest="builds", metavar="ID", help=f"{BUILD_HELP}; may be repeated"
        )
        parser.add_argument("--precision", default=0, help="stop a pair once its 95%% interval is this near")
        parser.add_argument("--against", metavar="CONTENT", help=f"also fight, on the same seeds, in {CHOICE_HELP}")
        super().add_arguments(parser)

    def handle(self, *args: Any, check: str | None, **options: Any) -> None:
        ends = read_range("--check", "0,1" if check is None else check)
        with blaming("--check"):
            low, high = (read_share(end, 0, 1) for end in ends)
        if low > high:
            raise BadSetting("--check", "LOW is above HIGH.")
        names = ("builds", "maps", "duels", "precision", "seed", "against")
        study = Matrix.read(**{name: options[name] for name in names})
        job, result = self.run_study(study, options["threads"])
        scores = {row["build"]: row["score"]["value"] for row in result["standings"]}
        are_named = len(options["builds"] or ()) > 1
        groups = [list(scores)] if are_named else peer_groups(content_of(job).draft, list(scores))
        judged = peer_scores(groups, result)
        outside = [build for build, score in judged.items() if not low <= score <= high]
        if len(groups) > 1:
            result = {**result, "peer_scores": judged}
            if check:
                self.stderr.write(
                    f"Each build is checked against those with its starting rating. "
                    f"{len(scores) - len(judged)} of {len(scores)} have none, and are not checked.",
                    style_func=str,
                )
        only_there = content_of(job).only_in_baseline("build")
        if options["json"]:
            if job.against:
                result = {**result, "against": job.against, "only_there": [build["id"] for build in only_there]}
            self.print_json(job, scores=scores, outside=outside, duels=job.settings["duels"], **result)
        else:
            labels = {build: build for build in scores} | {guest.key: guest.name for guest in guests_of(job)}
            width = max(map(len, labels.values()))
            for row in result["standings"]:
                stopped = f"  {row['stopped']} stopped" if row["stopped"] else ""
                self.stdout.write(f"{labels[row['build']]:<{width}}  {worded(row['score'])}{_moved(row)}{stopped}")
            for build in only_there:
                self.stdout.write(f"{build['id']:<{width}}  only in {job.against}")
        if outside:
            listed = ", ".join(f"{build} ({judged[build]:.3f})" for build in outside)
            raise CommandError(f"Outside {low:g} to {high:g}: {listed}.")
        pairs = pairs_within(groups, result["pairs"])
        doubts = {build: _doubt(build, pairs) for build in judged}
        unsure = [
            build for build, doubt in doubts.items() if doubt and not low + doubt <= judged[build] <= high - doubt
        ]
        if check and unsure:
            raise CommandError(f"Too many duels were stopped to place within {low:g} to {high:g}: {', '.join(unsure)}.")


def _moved(row: Result) -> str:
    if row["new"]:
        return "  only here"
    if not row["change"]:
        return "" if row["before"] is None else "  unchanged"
    return f"  {worded_change(row['change'])}{'' if row['marked'] else ', within noise'}"


def _doubt(build: str, pairs: list[Result]) -> float:
    """How far its score would move if its stopped duels had all been won, or all lost."""
    return fmean(pair["stopped"] / pair["duels"] for pair in pairs if build in (pair["a"], pair["b"])) / 2
