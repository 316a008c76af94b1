from workshop.models.record import Record


class Achievement(Record):
    pass


class Quest(Record):
    pass
