import pytest

from tests.operations.homes import Home
from tests.operations.post_office import PostOffice
from tests.selection import ON_POSTGRES


@pytest.fixture
def new_home(tmp_path):
    """Makes homes on the database that the suite runs on, unless told otherwise."""
    homes = []

    def make(postgres=None, **options):
        homes.append(Home(tmp_path / f"home{len(homes)}", ON_POSTGRES if postgres is None else postgres, **options))
        return homes[-1]

    yield make
    for home in homes:
        home.close()


@pytest.fixture
def post_office(tmp_path, request):
    def start(scheme):
        office = PostOffice(tmp_path, scheme)
        request.addfinalizer(office.server.stop)
        return office

    return start
