"""Long searches in processes of their own."""

import os
import pickle
import signal
from dataclasses import replace

import pytest

from battle.lab.jobs import interpreters
from battle.lab.jobs.interpreters import answer_of, close_idle
from battle.lab.jobs.tasks import Abandoned, Content, Meter
from battle.lab.studies.searching.search import Search
from battle.lab.studies.searching.stock import Conditions
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import Loadout
from workshop.store.draft import Draft


@pytest.fixture
def content(starter):
    """With this process's own interpreter taken, as by another search."""
    with interpreters._own_interpreter:
        yield Content(Draft().catalogue())
    close_idle()


@pytest.fixture
def search(content):
    opponent = Loadout.of(content.draft.entry("build", "default_blade"))
    return Search(Conditions(["default_arena"], 999), [(opponent, 1)], seed=5, fresh=2000, finds=3)


def test_another_process_gives_the_same_answer_and_follows_a_change_of_content(content, search):
    changed = Content(content.draft.with_value("weapon.basic_blade.base_damage", 40))
    answers = []
    for one in (content, changed):
        here, there = Meter(), Meter()
        answers.append(answer_of(search, one, there))
        assert answers[-1] == search.answer(one, here) and there.duels == here.duels > 0
    assert answers[0] != answers[1]
    [other] = interpreters._idle
    close_idle(60)
    assert other.process.poll() is None
    close_idle()
    assert other.process.poll() == 0


def test_a_short_search_starts_no_process(content, search):
    assert answer_of(replace(search, fresh=20), content, Meter()) and not interpreters._idle


def test_a_search_that_nobody_wants_ends_with_its_process(content, search):
    answer_of(search, content, Meter())
    [other] = interpreters._idle
    with pytest.raises(Abandoned):
        answer_of(replace(search, generations=1_000_000), content, Meter(lambda: False))
    assert other.process.poll() is not None and not interpreters._idle


def test_a_killed_process_fails_one_try_and_is_replaced(content, search):
    answer = answer_of(search, content, Meter())
    os.kill(interpreters._idle[0].process.pid, signal.SIGKILL)
    with pytest.raises(RuntimeError, match="ended with status -9"):
        answer_of(search, content, Meter())
    assert answer_of(search, content, Meter()) == answer


def test_what_is_sent_does_not_change_while_another_thread_looks_records_up(starter):
    catalogue = Catalogue({"weapon": Draft().every("weapon")})
    sent = pickle.dumps(catalogue)
    blade = catalogue.entry("weapon", "basic_blade")
    assert pickle.dumps(catalogue) == sent and pickle.loads(sent).entry("weapon", "basic_blade") == blade
