"""What the publish checks would find after a merge, beside what they find in the draft now."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from workshop.content.catalogue import Catalogue
from workshop.content.checks import Finding, check
from workshop.content.diff import compare
from workshop.content.house import without_test_builds
from workshop.content.kinds import KINDS
from workshop.models import Action, Origin
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import MergePlan, Winner
from workshop.store.branches.overlay import Overlaid, Touched
from workshop.store.releases.current import released_catalogue
from workshop.store.releases.publishing import candidate
from workshop.store.writing import write


@dataclass(frozen=True)
class Outlook:
    brought: list[Finding]
    mended: list[Finding]
    already: list[Finding]


def outlook_of(branch: BranchDraft, choices: Mapping[str, Winner]) -> Outlook:
    """Raises Refused where the two sides together make a record that cannot be saved."""
    merged = without_test_builds(branch.at_one_moment(lambda: _merged_catalogue(branch, choices)))
    changes = compare(released_catalogue(), merged)
    draft = candidate(branch.below)
    outcome = replace(draft, catalogue=merged, changes=changes, checked=check(merged, changes))
    shared = set(draft.findings).intersection(outcome.findings)
    before, after = (
        {one if one in shared else _identity(one): one for one in side.findings} for side in (draft, outcome)
    )
    return Outlook(
        brought=[finding for key, finding in after.items() if key not in before],
        mended=[finding for key, finding in before.items() if key not in after],
        already=[finding for key, finding in after.items() if key in before],
    )


def _merged_catalogue(branch: BranchDraft, choices: Mapping[str, Winner]) -> Catalogue:
    writes = MergePlan(branch, choices=choices).writes
    touched = {kind: Touched(set(), []) for kind in KINDS}
    for result in write(branch.below, None, writes, Origin.MERGE, dry_run=True).outcomes:
        touched[result.kind.key].uids.add(result.uid)
        if result.action != Action.DELETE:
            touched[result.kind.key].rows.append({**result.values, "uid": result.uid})
    return Overlaid(branch.below.snapshot, branch.stamp, touched).catalogue


def _identity(finding: Finding) -> tuple[str, str, str]:
    """A record's finding stays the same one when the record is renamed, and a language's whatever its count."""
    return finding.kind.key, finding.entry["uid"] if finding.entry else "", finding.language or finding.message
