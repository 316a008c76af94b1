"""A refusal as a page words it. Commands and the API name a problem by its path instead."""

from workshop.content.kinds import KINDS
from workshop.store.writing.changes import Refused

MOST_SHOWN = 3


def worded(refusal: Refused) -> str:
    lines = []
    for problem in refusal.problems[:MOST_SHOWN]:
        kind = KINDS[problem.kind]
        field = f" · {kind.specs[problem.field].label}" if problem.field in kind.specs else ""
        lines.append(f"{kind.label} “{problem.id}”{field}: {problem.message}")
    return " ".join(lines)
