"""What the lab's commands share."""

from argparse import ArgumentTypeError
from typing import Any

import orjson
from django.core.management.base import CommandParser

from battle.lab.jobs.inline import run_inline
from battle.lab.jobs.rounds import Result
from battle.lab.reports.guests import guests_of
from battle.lab.studies import Study
from battle.management.wording import illegal_warning, stopped_warning
from battle.models import Job
from battle.previews.contents import DRAFT
from workshop.management.base import SiteCommand
from workshop.specs import Invalid
from workshop.specs.base import plain, quoted
from workshop.specs.numbers import read_whole

MOST_THREADS = 256
BUILD_HELP = "a build's id, a shared build's link, or a loadout in JSON"


def add_threads(parser: CommandParser) -> None:
    def threads(text: str) -> int:
        try:
            return read_whole(text, 1, MOST_THREADS)
        except Invalid as error:
            raise ArgumentTypeError(error) from None

    parser.add_argument("--threads", type=threads, help="default: one for each core")


def read_range(option: str, text: str) -> list[str]:
    if len(ends := plain(text).split(",")) != 2:
        raise Invalid(f"{option}: {quoted(text)} should look like LOW,HIGH.")
    return ends


class StudyCommand(SiteCommand):
    takes_branch = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--map", action="append", dest="maps", metavar="ID", help="may be repeated")
        parser.add_argument("--seed")
        parser.add_argument("--json", action="store_true", help="print only JSON")
        add_threads(parser)

    def run_study(self, study: Study, threads: int | None) -> tuple[Job, Result]:
        job, result = run_inline(self.draft, study, threads)
        if job.duels_stopped:
            self.stderr.write(stopped_warning(job.duels_stopped, job.duels_done), self.style.WARNING)
        for guest in guests_of(job):
            if guest.illegal:
                self.stderr.write(illegal_warning(guest.name, guest.illegal), self.style.WARNING)
        return job, result

    def print_json(self, job: Job, **findings: Any) -> None:
        origin = {"seed": job.settings["seed"], "engine_version": job.engine_version, "catalogue": job.digest}
        document = {**findings, "stopped": job.duels_stopped, **origin, "report": job.pk}
        document["content"] = job.branch_name or DRAFT
        document["guests"] = [guest.model_dump() for guest in guests_of(job)]
        self.stdout.write(orjson.dumps(document, option=orjson.OPT_INDENT_2).decode())
