import pytest


@pytest.fixture
def team(starter, designer, client_of):
    return client_of(designer)


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Loading the simulator, or a busy machine, must not cut a test's fights short."""
    monkeypatch.setattr("battle.previews.figures.LEAST_SECONDS", 600)
    monkeypatch.setattr("battle.previews.wave_curve.SECONDS_ALLOWED", 600)
