"""What is kept only to save time is made again when it is damaged."""

import pytest

from battle.engine import jit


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
