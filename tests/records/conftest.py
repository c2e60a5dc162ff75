import pytest

from tests.records.support import recording


@pytest.fixture
def keeping(home, lasting_locks):
    with recording() as arcade:
        yield arcade
