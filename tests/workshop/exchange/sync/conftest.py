import pytest

from tests.syncing import Checkout


@pytest.fixture
def repo(starter, tmp_path):
    """In step with the starter content, and committed."""
    checkout = Checkout(tmp_path / "content")
    checkout.sync()
    checkout.commit()
    return checkout
