"""What every report shows, and which function adds each study's own findings."""

from collections.abc import Callable

from battle.lab.jobs.records import content_of
from battle.lab.jobs.rounds import Result
from battle.lab.reports.best import best_context
from battle.lab.reports.exploits import exploits_context
from battle.lab.reports.forecast import forecast_context
from battle.lab.reports.guests import Guest, guests_of
from battle.lab.reports.meta.presenter import meta_context
from battle.lab.reports.pieces import Context, shown_build, shown_loadout
from battle.lab.reports.sides import involves_branch, loss_of, other_side, own_side
from battle.lab.reports.standings import gauntlet_context, matchup_context, matrix_context
from battle.lab.reports.successors import Successors
from battle.lab.reports.tuning import tune_context
from battle.lab.reports.varying import solve_context, sweep_context, weights_context
from battle.models import Job
from battle.models.builds import BUILD_KEY
from workshop.content.catalogue import Catalogue
from workshop.store.draft import Draft


def report_context(job: Job, draft: Draft) -> Context:
    catalogue, settings = content_of(job).draft, job.settings
    opponents = settings.get("opponents") or ([settings["opponent"]] if "opponent" in settings else [])
    return {
        "own": own_side(job),
        "other": other_side(job),
        "involves_branch": involves_branch(job),
        "loss": loss_of(job),
        "only_there": [entry for kind in ("build", "wave") for entry in content_of(job).only_in_baseline(kind)],
        "subject": shown_build(catalogue, settings["build"]) if "build" in settings else None,
        "opponents": catalogue.find("build", opponents),
        "guests": [_guest(catalogue, guest) for guest in guests_of(job)],
        "maps": catalogue.find("map", settings["maps"]),
        **(PRESENTERS[job.kind](job, Successors(catalogue, draft), job.result) if job.result else {}),
    }


def _guest(catalogue: Catalogue, guest: Guest) -> Context:
    shared = BUILD_KEY.fullmatch(guest.key)
    return {**dict(guest), **shown_loadout(catalogue, guest.loadout), "number": shared and shared[1]}


PRESENTERS: dict[str, Callable[[Job, Successors, Result], Context]] = {
    "matrix": matrix_context,
    "matchup": matchup_context,
    "weights": weights_context,
    "sweep": sweep_context,
    "solve": solve_context,
    "tune": tune_context,
    "best": best_context,
    "meta": meta_context,
    "exploits": exploits_context,
    "gauntlet": gauntlet_context,
    "forecast": forecast_context,
}
