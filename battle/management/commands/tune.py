from typing import Any

from django.core.management.base import CommandError, CommandParser

from accounts.players import phrases
from battle.lab.jobs.records import content_of
from battle.lab.jobs.rounds import Result
from battle.lab.reports.proposals import Proposal, propose
from battle.lab.reports.successors import Successors
from battle.lab.studies import Tune
from battle.lab.studies.base import blaming
from battle.lab.studies.meta.judging import SETTLED_BELOW
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tuning.proposal import reason_of, verdict_of
from battle.management.base import StudyCommand, read_range
from battle.management.wording import worded
from battle.models import Job
from workshop.specs import Invalid
from workshop.store.branches.copying import changes_to_copy
from workshop.store.branches.names import free_name
from workshop.store.writing import Refused


class Command(StudyCommand):
    help = "Find the smallest change that evens out the builds or opens up the meta, and put it in a new branch."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--into", required=True, metavar="BRANCH", help="the new branch")
        parser.add_argument("--band", metavar="LOW,HIGH", help="the scores to allow (default: 0.45,0.55)")
        parser.add_argument("--build", action="append", dest="builds", metavar="ID", help="only these; may be repeated")
        parser.add_argument("--meta", action="store_true", help="open up the players' meta instead")
        parser.add_argument("--level", metavar="N", help="with --meta: only what is unlocked by then (default: all)")
        parser.add_argument("--effort", help="with --meta: how long to search (default: 1)")
        for option, meaning in (("--vary", "only these may move"), ("--lock", "these never move")):
            parser.add_argument(option, action="append", metavar="PATH", help=f"{meaning}; takes *; may be repeated")
        most = "default: 8, or two for every three builds if more; with --meta, any number"
        parser.add_argument("--most-changes", metavar="N", help=most)
        super().add_arguments(parser)

    def handle(self, *args: Any, into: str, band: str | None, **options: Any) -> None:
        names = ("meta", "level", "effort", "builds", "vary", "lock", "most_changes", "maps", "seed")
        ends = None if band is None else read_range("--band", band)
        study = Tune.read(band=ends, **{name: options[name] for name in names})
        with blaming("--into"):
            into = free_name(into)
        changes_to_copy(self.draft)
        job, result = self.run_study(study, options["threads"])
        refusal = self._write(job, into)
        verdict = phrases.worded(verdict_of(result, job.settings))
        if options["json"]:
            changes = {change["path"]: change["after"] for change in result["changes"]}
            findings = {**result, "changes": changes, "details": result["changes"]}
            self.print_json(job, **findings, branch=None if refusal else into)
        else:
            self._print_changes(job, result)
            (self._print_meta if options["meta"] else self._print_standings)(result)
            if result["reached"]:
                self.stdout.write(verdict)
            if not refusal:
                self.stdout.write(f"Started branch {into}. Numbers changed: {len(result['changes'])}.")
        if failure := " ".join(filter(None, ["" if result["reached"] else verdict, refusal])):
            raise CommandError(failure)

    def _write(self, job: Job, into: str) -> str:
        """Why that failed, if it did. Colleagues may have been at work during the run."""
        try:
            propose(job, None, self.draft, into, force=True)
        except (Invalid, Refused) as error:
            return f"No branch was started, but report #{job.pk} keeps the changes. {error}"
        if changed := Proposal(job, Successors(content_of(job).draft, self.draft)).other_changes:
            warning = f"Warning: these changed during the run, so its scores may not hold: {'; '.join(changed)}"
            self.stderr.write(warning, self.style.WARNING)
        return ""

    def _print_changes(self, job: Job, result: Result) -> None:
        frozen = content_of(job).draft
        for change in result["changes"]:
            spec = Varied.at(frozen, change["path"]).spec
            self.stdout.write(f"{change['path']}: {spec.shown(change['before'])} -> {spec.shown(change['after'])}")
            self.stdout.write("  " + " ".join(map(phrases.worded, reason_of(change, frozen))))

    def _print_meta(self, result: Result) -> None:
        sides = [result["before"], result["after"]] if result["changes"] else [result["after"]]
        figures = {
            "Effective builds": [f"{side['effective_builds']:.1f}" for side in sides],
            "Most used item": [f"{side['most_share']:.0%} ({side['popular'][0]})" for side in sides],
            "Best counter": [f"{side['best_counter']:.1%}" for side in sides],
        }
        for label, texts in figures.items():
            self.stdout.write(f"{label:<16}  {' -> '.join(texts)}")
        if result["after"]["best_counter"] >= SETTLED_BELOW:
            self.stdout.write("Not settled: a search did well against the last mix, so players may move on from it.")
        if not result["reached"]:
            for path, value in result["locked_limits"].items():
                self.stdout.write(f"Tune would have set {path} to {value}, but it may not move.")

    def _print_standings(self, result: Result) -> None:
        before, after = result["before"]["standings"], result["after"]["standings"]
        width = max(len(row["build"]) for row in after)
        for old, new in sorted(zip(before, after, strict=True), key=lambda rows: -rows[0]["score"]["value"]):
            was = f"{old['score']['value']:6.1%} -> " if result["changes"] else ""
            mark = "  outside" if new["build"] in result["after"]["outside"] else ""
            self.stdout.write(f"{new['build']:<{width}}  {was}{worded(new['score'])}{mark}")
