import pytest

from tests.accounts.conftest import clock, new_player  # noqa: F401
from tests.battle.game.game import CONTENT
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.releases.current import ReleasedContent
from workshop.store.releases.publishing import publish
from workshop.store.writing import Change, write


@pytest.fixture(autouse=True)
def game(db, clock):  # noqa: F811
    """On a fixed day, since the date picks the quests and midnight resets the daily limits."""
    write(Draft(), None, [Change(kind, values) for kind, values in CONTENT], Origin.API)
    publish(Draft(), None, "")
    return ReleasedContent.current()


@pytest.fixture
def rival(new_player):  # noqa: F811
    return new_player("rival")


@pytest.fixture
def browser_of(client_of):
    """Follows redirects, as a browser does after a button."""

    def browse(user):
        client = client_of(user)
        client.press = lambda path, **form: client.post(path, form, follow=True).text
        return client

    return browse
