"""What colleagues say about a branch, or about one of its changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.players.phrases import Phrase, worded
from workshop.content.kinds import KINDS, Kind
from workshop.models import Approval, Branch, Comment
from workshop.specs import Invalid, Spec
from workshop.specs.base import quoted
from workshop.specs.scalars import UID, read_text
from workshop.store.branches.people import followers_of, tell
from workshop.store.draft import Draft
from workshop.store.history.revisions import newest_of
from workshop.store.results import ChangeResult

LONGEST_COMMENT = 5000


@dataclass(frozen=True)
class Remark:
    """A comment, with what it is about as that is named now."""

    comment: Comment
    uid: str
    """Empty for the whole branch."""
    kind: Kind | None
    entry: Mapping[str, Any]
    spec: Spec | None

    @property
    def text(self) -> str:
        return " ".join(map(worded, self.comment.phrases)) if self.comment.phrases else self.comment.text


def add_comment(draft: Draft, branch: Branch, user: User, text: str, uid: str = "", field: str = "") -> Comment:
    """`draft` is the branch, or once that is merged the draft itself. Raises Invalid."""
    if not (text := read_text(text.replace("\r\n", "\n"), LONGEST_COMMENT).strip()):
        raise Invalid(_("Write something first."))
    comment = Comment(branch=branch, user=user, text=text)
    if uid:
        if not UID.fullmatch(uid) or (record := newest_of(draft, [uid]).get(uid)) is None:
            raise Invalid(_("That record is gone. Comment on the whole branch instead."))
        if field and field not in KINDS[record.kind].specs:
            raise Invalid(_("That record has no field %(name)s.") % {"name": quoted(field)})
        comment.record_uid, comment.kind, comment.record_id = record.record_uid, record.kind, record.record_id
        comment.field = field
    with transaction.atomic():
        draft.lock()
        comment.save()
        tell(followers_of(branch), user, branch, gettext_lazy("%(name)s commented on %(branch)s."))
    return comment


def explain(branch: Branch, phrases: list[Phrase], written: ChangeResult | None = None, field: str = "") -> None:
    """Leaves the lab's comment on a change, or on the whole branch."""
    record = {"record_uid": written.uid, "kind": written.kind.key, "record_id": written.id} if written else {}
    Comment.objects.create(branch=branch, phrases=phrases, field=field, **record)


def remarks_on(draft: Draft, branch: Branch) -> list[Remark]:
    """Oldest first."""
    comments = list(branch.comments.select_related("user").order_by("pk"))
    records = newest_of(draft, {str(comment.record_uid) for comment in comments if comment.record_uid})
    remarks = []
    for comment in comments:
        uid, kind = str(comment.record_uid or ""), KINDS.get(comment.kind)
        entry = records[uid].values if uid in records else {"id": comment.record_id}
        remarks.append(Remark(comment, uid, kind, entry, kind.specs.get(comment.field) if kind else None))
    return remarks


def reviews_by(user: User, **_signal: Any) -> dict[str, Any]:
    """For their download of their data. Someone who has left the team gets only the dates."""
    comments = Comment.objects.filter(user=user).order_by("pk")
    approvals = Approval.objects.filter(user=user).order_by("pk")
    sections = {
        "branch_comments": [
            {"created_at": comment.created_at}
            | ({"branch": comment.branch.name, "text": comment.text} if user.is_team else {})
            for comment in comments.select_related("branch")
        ],
        "branch_approvals": [
            {"created_at": approval.created_at} | ({"branch": approval.branch.name} if user.is_team else {})
            for approval in approvals.select_related("branch")
        ],
    }
    return {name: rows for name, rows in sections.items() if rows}
