"""A real site's settings, for the processes that tests start."""

from tests.frozen_starter import FROZEN_STARTER
from workshop.site.settings import *  # noqa: F403

STARTER_CONTENT = FROZEN_STARTER
