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


@pytest.fixture(scope="session")
def original_homes():
    originals = {}
    yield originals
    for home in originals.values():
        home.close()


@pytest.fixture
def ready_home(new_home, original_homes, tmp_path_factory):
    """Like `new_home`, but a copy of one that is set up and has an admin, whose `token` it holds."""

    def make(postgres=ON_POSTGRES, **options):
        if postgres not in original_homes:
            original = original_homes[postgres] = Home(tmp_path_factory.mktemp("original"), postgres)
            original.run("setup")
            original.token = original.admin_token()
        return new_home(postgres, copy_of=original_homes[postgres], **options)

    return make


@pytest.fixture
def post_office(tmp_path, request):
    def start(scheme):
        office = PostOffice(tmp_path, scheme)
        request.addfinalizer(office.server.stop)
        return office

    return start
