from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from ninja.errors import HttpError

from accounts.access.guards import user_of
from accounts.players.schemas import Detail
from workshop.api.changes import ChangeOut, listed_changes
from workshop.models import Branch
from workshop.store.branches import closing, names
from workshop.store.branches.approvals import authors_of, standing_approvals
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import MergePlan, Winner, changes_of_branch, merge_branch
from workshop.store.opening import draft_of

router = Router(tags=["branches"])


class BranchIn(Schema):
    name: str = Field(description="Up to 64 letters, digits, _, - and points.", examples=["more-damage"])


class BranchOut(Schema):
    name: str
    started_by: str | None
    created_at: datetime

    @staticmethod
    def resolve_started_by(branch: Branch) -> str | None:
        return branch.user.username if branch.user else None


class BranchProblem(Schema):
    kind: str
    id: str
    field: str = Field(description="Empty where the whole record is at stake.")
    message: str


class BranchWithChanges(BranchOut):
    authors: list[str]
    approved_by: list[str]
    changes: list[ChangeOut] = Field(description="From the draft to the branch.")
    clashes: list[BranchProblem] = Field(description="What a merge has to settle.")


class MergeOut(Schema):
    name: str
    changed: int = Field(description="How many of the draft's records changed.")


class MergeRefusal(Detail):
    problems: list[BranchProblem]


@router.get("branches", response=list[BranchOut])
def list_branches(request: HttpRequest) -> list[Branch]:
    """The open ones, by name."""
    return names.listed_branches()


@router.post("branches", response={201: BranchOut, 409: Detail})
def create_branch(request: HttpRequest, new: BranchIn) -> Status[Branch]:
    """Then add `?branch=NAME` to `content`, `simulate`, `import`, `export` and `lab`."""
    try:
        return Status(201, names.create_branch(draft_of(request), user_of(request), new.name))
    except names.NameTaken as error:
        raise HttpError(409, str(error)) from None


@router.get("branches/{name}", response=BranchWithChanges)
def read_branch(request: HttpRequest, name: str) -> Any:
    """What merging would change, and what stands in its way."""
    draft = BranchDraft(branch := names.branch_named(name))
    vars(branch).update(
        authors=[user.username for user in authors_of(draft)],
        approved_by=[approval.user.username for approval in standing_approvals(draft)],
        changes=listed_changes(changes_of_branch(draft)),
        clashes=MergePlan(draft).open_clashes,
    )
    return branch


@router.delete("branches/{name}", response={204: None})
def delete_branch(request: HttpRequest, name: str) -> Status[None]:
    """Its changes, their history and its comments go for good."""
    closing.delete_branch(BranchDraft(names.branch_named(name)), user_of(request))
    return Status(204, None)


@router.post("branches/{name}/merge", response={200: MergeOut, 409: MergeRefusal})
def merge(request: HttpRequest, name: str, prefer: Winner | None = None) -> MergeOut:
    """Puts the changes into the draft and closes the branch. A clash is 409 unless `prefer` settles it."""
    draft = BranchDraft(names.branch_named(name))
    batch = merge_branch(draft, user_of(request), prefer)
    return MergeOut(name=draft.branch.name, changed=batch.revisions.count() if batch else 0)
