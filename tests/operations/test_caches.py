"""What is kept only to save time is made again when it is damaged."""

import os
import sqlite3
import time
from contextlib import suppress

import pytest

from battle.engine import jit
from battle.lab.jobs.queue_file import QueueFile
from workshop.site import paths, translations
from workshop.site.simulator import prune_kernels


def emptied(content):
    return b""


def cut_short(content):
    return content[: len(content) // 2]


def zeroed_within(content):
    """In a compiled function this lands in the machine code, and leaves the pickle around it whole."""
    return content[:300] + bytes(64) + content[364:]


def doubled(number):
    return 2 * number


@pytest.mark.parametrize(("suffix", "damage"), [("nbi", cut_short), ("nbc", cut_short), ("nbc", zeroed_within)])
def test_a_damaged_kernel_is_compiled_again_once(tmp_path, monkeypatch, suffix, damage):
    monkeypatch.setattr(jit, "cache_folder", lambda: tmp_path)

    def compilations_at_a_start():
        kernel = jit.entry_point(doubled, "small")
        assert kernel(21) == 42
        return kernel.stats.cache_misses.total()

    assert compilations_at_a_start() == 1
    [file] = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [compilations_at_a_start(), compilations_at_a_start()] == [1, 0]


def test_only_kernels_that_nothing_has_used_for_a_month_are_pruned(tmp_path, monkeypatch):
    now, long_ago = time.time(), time.time() - 31 * 24 * 3600
    for name in ("engine-own", "engine-served", "engine-read", "engine-unused", "locale"):
        file = tmp_path / name / "full" / "play.nbi"
        file.parent.mkdir(parents=True)
        file.touch()
        os.utime(file, (now if name == "engine-read" else long_ago, long_ago))
        os.utime(tmp_path / name, (long_ago, now if name == "engine-served" else long_ago))
    monkeypatch.setattr(jit, "cache_folder", lambda: tmp_path / "engine-own")
    prune_kernels()
    monkeypatch.setattr(jit, "cache_folder", lambda: tmp_path / "engine-of-another-version")
    prune_kernels()
    assert {folder.name for folder in tmp_path.iterdir()} == {"engine-own", "engine-served", "engine-read", "locale"}


def test_damaged_translations_are_compiled_again(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "CACHE", tmp_path)
    file = translations.compiled_folder() / "nl" / "LC_MESSAGES" / "django.mo"
    size = file.stat().st_size
    file.write_bytes(b"")
    translations.compiled_folder()
    written = file.stat()
    translations.compiled_folder()
    assert written.st_size == size and file.stat().st_mtime_ns == written.st_mtime_ns


def zeroed_after_first_page(content):
    return content[:4096].ljust(len(content), b"\0")


@pytest.mark.parametrize("damage", [emptied, cut_short, zeroed_after_first_page, bytes.swapcase])
@pytest.mark.parametrize("restarted", [True, False])
def test_a_damaged_queue_starts_again_for_all_who_share_it(tmp_path, damage, restarted):
    file = tmp_path / "queue.sqlite3"
    queues = [QueueFile("jobs", str(file)) for _ in "ab"]
    file.write_bytes(damage(file.read_bytes()))
    if restarted:
        queues = [QueueFile("jobs", str(file)) for _ in "ab"]
    else:
        with suppress(sqlite3.DatabaseError):
            queues[1].dequeue()
    queues[0].enqueue(b"chunk")
    QueueFile("jobs", str(file))
    assert queues[1].dequeue() == b"chunk"
