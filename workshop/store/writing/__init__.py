"""The one way to change content."""

from workshop.store.results import ChangeResult
from workshop.store.writing.changes import Cause, Change, Problem, Refused, Written, writable
from workshop.store.writing.commit import write

__all__ = ["Cause", "Change", "ChangeResult", "Problem", "Refused", "Written", "writable", "write"]
