import pytest

from tests.events.conftest import no_grace  # noqa: F401 - a fixture
from tests.records.support import recording


@pytest.fixture
def server(lean):
    with recording(lean=lean) as arcade:
        yield arcade
