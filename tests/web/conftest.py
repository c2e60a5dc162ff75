import pytest

from lanarcade.server.config import Limits
from tests.support import Arcade
from tests.web.ann import UNHURRIED
from tests.web.phone import ENGLISH, PATIENCE, Phone, chromium, new_handset


def patient_arcade(**overrides):
    """It waits for a slow browser as long as the tests do."""
    defaults = dict.fromkeys(("steal-share", "trivia", "rps", "three"), UNHURRIED)
    return Arcade(defaults=defaults, limits=Limits(hello_seconds=PATIENCE, silent_seconds=PATIENCE), **overrides)


@pytest.fixture
def server(lasting_locks):
    with patient_arcade() as arcade:
        yield arcade


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def locale():
    """`wording.in_made_up` puts another in its place."""
    return ENGLISH


@pytest.fixture
def open_tab(browser, server, locale):
    """Opens tabs of one phone for each locale. None may log an error."""
    handsets, phones = {}, []

    def open_tab(port=server.port, locale=locale, **options):
        if locale not in handsets:
            handsets[locale] = new_handset(browser, locale=locale)
        phones.append(Phone(handsets[locale], port, **options))
        return phones[-1]

    yield open_tab
    for handset in handsets.values():
        handset.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(open_tab):
    return open_tab().enter()
