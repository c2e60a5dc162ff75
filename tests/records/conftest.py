import pytest

from tests.records.support import recording


@pytest.fixture
def keeping(home):
    with recording() as arcade:
        yield arcade
