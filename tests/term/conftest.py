import pytest

from tests.events.conftest import no_grace  # noqa: F401 - a fixture
from tests.records.support import recording
from tests.term.teacher import Teacher


@pytest.fixture
def teacher():
    with recording() as arcade:
        yield Teacher(arcade)
