from django.utils.translation import gettext_lazy as _

from accounts.players.phrases import worded
from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import BadSetting, Table
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tuning.evening import even_out, prepare_evening
from battle.lab.studies.tuning.opening import Opening, prepare_opening
from battle.lab.studies.tuning.proposal import reason_of
from battle.lab.studies.tuning.settings import TuneSettings, unused_settings
from workshop.content.catalogue import Library


class Tune(TuneSettings):
    """The smallest change that evens out some builds or opens up the meta, confirmed on seeds that it never used."""

    key = "tune"
    label = _("Tune")
    question = _("What is the smallest change that balances my game?")
    icon = "tuning"

    def prepare(self, library: Library) -> Content:
        for name in unused_settings(meta=self.meta):
            if getattr(self, name) != Tune.model_fields[name].default:
                message = _("This is only for evening out builds.") if self.meta else _("This is only for the meta.")
                raise BadSetting(name, str(message))
        return (prepare_opening if self.meta else prepare_evening)(self, library)

    def run(self, content: Content) -> Run[Result]:
        return Opening(self, content).run() if self.meta else even_out(self, content)

    def table(self, result: Result, content: Content) -> Table:
        rows: Table = [["field", "before", "after", "shown", "reason", "reached"]]
        for change in result["changes"]:
            shown = Varied.at(content.draft, change["path"]).shown(change["after"])
            reason = " ".join(map(worded, reason_of(change, content.draft)))
            rows.append([change["path"], change["before"], change["after"], shown, reason, result["reached"]])
        return rows
