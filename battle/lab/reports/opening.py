"""What Tune's report shows of the meta, before and after its changes."""

from battle.lab.jobs.rounds import Result
from battle.lab.reports.finds import Finds
from battle.lab.reports.pieces import Context
from battle.lab.reports.proposals import Proposal
from battle.lab.studies.meta.judging import SETTLED_BELOW
from battle.lab.studies.searching.settling import FEWEST_BUILDS, MOST_SHARE
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tuning.proposal import edits_for
from battle.previews.contents import ChosenContent
from workshop.content.loadouts import Loadout, flaws, is_legal

ITEMS_SHOWN = 6


def opening_context(proposal: Proposal, result: Result) -> Context:
    job, successors = proposal.job, proposal.successors
    edits = edits_for((field.varied, change["after"]) for change, field in proposal.changes)
    before = Finds(job, successors, {"mix": result["before"]["mix"]})
    after = Finds(job, successors, {"mix": result["after"]["mix"]}, edits)
    if edits:
        # The report's own content lacks the changes, so they can be watched only where they were written.
        merged = ChosenContent.of(successors.draft).key if proposal.is_applied else ""
        after.content = proposal.branch.name if proposal.branch else merged
    locked = [(Varied.at(successors.frozen, path), value) for path, value in result["locked_limits"].items()]
    return {
        "goal": {"builds": FEWEST_BUILDS, "share": MOST_SHARE, "settled": SETTLED_BELOW},
        "surveys": [_survey(before, result["before"])] * bool(edits) + [_survey(after, result["after"])],
        "is_more_open": _shortfall(result["after"]) < _shortfall(result["before"]),
        "made_illegal": [
            {**after.item("build", build["id"]), "flaw": flaw}
            for build in successors.frozen.every("build")
            if (flaw := next(flaws(after.stock.library, Loadout.of(build)), ""))
            and is_legal(successors.frozen, Loadout.of(build))
        ],
        "locked_limits": [
            {"varied": varied, "saved": successors.of(varied.kind.key, varied.entry), "after": varied.shown(value)}
            for varied, value in locked
        ],
    }


def _shortfall(survey: Result) -> float:
    excess = sum(max(0, share - MOST_SHARE) for share in survey["shares"].values())
    return float(max(0, 1 - survey["effective_builds"] / FEWEST_BUILDS) + excess)


def _survey(finds: Finds, survey: Result) -> Context:
    popular = [{**finds.item(*name.split(".")), "figure": survey["shares"][name]} for name in survey["popular"]]
    return {
        **survey,
        "popular": popular[:ITEMS_SHOWN],
        "mix": [{**finds.build(row), "study": "", "can_be_saved": False} for row in finds.mix],
        "archetypes": len({finds.stock.archetype(Loadout.of(row["loadout"])) for row in finds.mix}),
        "can_be_watched": bool(finds.content),
    }
