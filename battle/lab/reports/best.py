"""What the search for the best builds shows."""

from battle.lab.jobs.rounds import Result
from battle.lab.reports.pieces import Context, shown_loadout
from battle.lab.reports.successors import Successors
from battle.models import Job

MOST_LISTED = 80


def best_context(job: Job, successors: Successors, result: Result) -> Context:
    def records(listed: list[Result]) -> list[Context]:
        return [{**row, **successors.record(row["kind"], row["id"])} for row in listed[:MOST_LISTED]]

    rows = [{**row, **shown_loadout(successors.frozen, row["loadout"])} for row in result["builds"]]
    lists = {name: records(result[name]) for name in ("chosen", "always", "never")}
    return {"rows": rows, **lists, "never_unlisted": len(result["never"][MOST_LISTED:])}
