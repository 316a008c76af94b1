"""What a folder and a site tell each other. A mark names one moment in a site's history."""

from collections.abc import Mapping
from typing import Annotated, Any, Protocol

from pydantic import BaseModel, StringConstraints

from workshop.content.kinds import KINDS
from workshop.exchange.merging import Side
from workshop.exchange.reading import Fault
from workshop.exchange.report import listing
from workshop.specs import Invalid
from workshop.specs.scalars import UID

OFFER = "offer.json"
"""Its name in the archive that carries it with its art."""

Uid = Annotated[str, StringConstraints(pattern=f"^{UID.pattern}$")]
RecordPath = Annotated[str, StringConstraints(pattern=rf"^({'|'.join(KINDS)})/[^/]+\.json$")]


class PullQuery(BaseModel):
    since: str = ""
    """A mark. Without one of this draft or branch, the answer is whole."""
    uids: list[Uid] = []
    """Records to send even if they have not changed."""
    marks: list[str] = []


class Pulled(BaseModel):
    format_version: int
    mark: str
    is_whole: bool
    entries: dict[str, list[dict[str, Any]]]
    """By kind."""
    gone: list[str]
    own_marks: dict[str, int]
    """Those asked about that are of this site's history, each with its place in time."""


class OfferedFile(BaseModel):
    path: RecordPath
    entry: dict[str, Any]
    listed: str = ""
    """The mark at which the folder last got this record as a new file."""
    committed: list[dict[str, Any]] = []
    """What the file held in git's last commits, oldest first."""
    doubt: str = ""
    """A reason not to take anything from it unasked."""


class AbsentFile(BaseModel):
    uid: Uid
    listed: str = ""
    """Empty if the folder never had it."""
    doubt: str = ""


class SyncOffer(BaseModel):
    label: str = ""
    since: str = ""
    """The mark of this working copy's last sync."""
    prefer: Side | None = None
    files: list[OfferedFile] = []
    absent: list[AbsentFile] = []


class SyncedRecord(BaseModel):
    kind: str
    id: str
    action: str


class Pushed(BaseModel):
    applied: bool
    detail: str = ""
    problems: list[Fault] = []
    has_clashes: bool = False
    changes: list[SyncedRecord] = []
    uids: dict[str, str] = {}
    """By path, the record that each offered file stands for. A file that is left out stands for none."""

    @classmethod
    def refusing(cls, problems: list[Fault], *, has_clashes: bool = False) -> "Pushed":
        return cls(applied=False, detail="\n".join(listing(problems)), problems=problems, has_clashes=has_clashes)


class SyncedSite(Protocol):
    def pull(self, query: PullQuery) -> Pulled: ...

    def push(self, offer: SyncOffer, art: Mapping[str, bytes]) -> Pushed: ...

    def art(self, name: str) -> bytes:
        """Raises LostUpload."""


class SyncRefused(Invalid):
    """Neither side was changed."""

    def __init__(self, problems: list[Fault], *, has_clashes: bool = False) -> None:
        lines = ["Nothing was changed.", *listing(problems)]
        if has_clashes:
            lines.append("Make the two sides agree, or settle every clash with --prefer file or --prefer saved.")
        super().__init__("\n".join(lines))
        self.problems = problems
