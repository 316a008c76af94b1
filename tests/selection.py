"""Which tests a run takes. The markers are explained in pyproject.toml."""

import os

import pytest

ON_POSTGRES = bool(os.environ.get("DATABASE_URL"))
DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup", "new_home", "served"}


def marks_of(item):
    """Those that follow from a test's fixtures, and from parameters such as `postgres` and `to_postgres`."""
    fixtures = set(item.fixturenames)
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if chosen := [value for name, value in parameters.items() if name.endswith("postgres")]:
        yield "postgres" if any(chosen) else "sqlite"
    if (fixtures & DATABASE_FIXTURES or item.get_closest_marker("django_db")) and "browser" not in fixtures:
        yield "database"
    if "samples" in fixtures:
        yield "samples"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for mark in list(marks_of(item)):
            item.add_marker(mark)
    other_database = "sqlite" if ON_POSTGRES else "postgres"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other_database)])
    items[:] = [item for item in items if not item.get_closest_marker(other_database)]


def failing_a_skip_in_ci():
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"CI allows no skipped test. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return (yield from failing_a_skip_in_ci())


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return (yield from failing_a_skip_in_ci())
