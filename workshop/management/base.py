import re
from functools import cached_property
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError, connection

from workshop.models import DraftLock
from workshop.specs import Invalid
from workshop.store.damage import Damaged, noticing_damage
from workshop.store.draft import Draft
from workshop.store.locks import alone_on_the_site, sharing_the_site
from workshop.store.opening import open_draft
from workshop.store.writing import Refused


class SiteCommand(BaseCommand):
    """Reports a refusal by its cause, with no traceback. Skips Django's checks, which would import every page."""

    requires_system_checks: list[str] = []
    needs_setup = True
    needs_site_stopped = False
    takes_branch = False
    _branch_name: str | None = None

    @cached_property
    def draft(self) -> Draft:
        return open_draft(self._branch_name)

    def create_parser(self, *args: Any, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(*args, **kwargs)
        # Otherwise argparse takes the -1,2 of `--between -1,2` for an option.
        parser._negative_number_matcher = re.compile(r"-\.?\d")
        if self.takes_branch:
            parser.add_argument("--branch", metavar="NAME", help="work in this branch instead of the draft")
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        self._branch_name = options.pop("branch", None)
        try:
            with alone_on_the_site() if self.needs_site_stopped else sharing_the_site(), noticing_damage():
                if self.needs_setup and DraftLock._meta.db_table not in connection.introspection.table_names():
                    raise CommandError(
                        "This home is not set up yet, or not for this version. Run `spinforge setup` first."
                    )
                return super().execute(*args, **options)
        except Damaged as damage:
            advice = "Bring a backup back with `spinforge restore`."
            raise CommandError(
                f"The database {connection.settings_dict['NAME']} is damaged: {damage}. {advice}"
            ) from None
        except (Invalid, Refused, OSError, OperationalError) as error:
            raise CommandError(str(error)) from None
