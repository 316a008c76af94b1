"""What import-linter cannot hold."""

import ast
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for app in ("accounts", "battle", "workshop")
    for path in sorted((ROOT / app).rglob("*.py"))
    if "migrations" not in path.parts
}


def files_with(pattern):
    return [name for name, source in SOURCES.items() if re.search(pattern, source)]


def test_a_class_name_means_one_thing():
    trees = map(ast.parse, SOURCES.values())
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == ["Command"]


def test_the_draft_is_opened_only_where_a_request_command_or_chore_begins():
    assert files_with(r"\bDraft\(\)") == [
        "battle/replays/unused_uploads.py",
        "workshop/site/warming.py",
        "workshop/store/branches/draft.py",
        "workshop/store/draft.py",
        "workshop/store/opening.py",
    ]


def test_only_the_store_reads_the_content_tables():
    assert [name for name in files_with(r"\btable_of\b|_default_manager") if "workshop/store/" not in name] == []
