import pytest

from tests.lan.network import Network


@pytest.fixture
def lan():
    with Network() as network:
        yield network
