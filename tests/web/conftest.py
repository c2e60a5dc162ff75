from contextlib import suppress

import pytest
from playwright.sync_api import Error

from lanarcade.server.config import Limits
from tests.records.support import recording
from tests.support import Arcade
from tests.web.ann import UNHURRIED
from tests.web.phone import ENGLISH, PATIENCE, Phone, chromium, new_handset

PATIENT = Limits(hello_seconds=PATIENCE, silent_seconds=PATIENCE)


def patient_arcade(**overrides):
    """It waits for a slow browser as long as the tests do."""
    defaults = dict.fromkeys(("steal-share", "trivia", "rps", "three"), UNHURRIED)
    return Arcade(defaults=defaults, limits=PATIENT, **overrides)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A failure comes with the words on every open tab, as a wait that ran out does not say what came instead."""
    report = yield
    if report.failed and report.when == "call" and (browser := item.funcargs.get("browser")):
        for page in (page for context in browser.contexts for page in context.pages):
            with suppress(Error):
                report.sections.append((page.url, " | ".join(page.inner_text("body", timeout=5000).splitlines())))
    return report


@pytest.fixture(autouse=True)
def no_outage(monkeypatch):
    """An event would pause if its only phone were a second late with a ping."""
    monkeypatch.setattr("lanarcade.server.live.link_watch.SILENT_SECONDS", PATIENCE)


@pytest.fixture
def recorded():
    with recording(limits=PATIENT) as arcade:
        yield arcade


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
def reduced_motion():
    return "reduce"


@pytest.fixture
def open_tab(browser, server, locale, reduced_motion):
    """Opens tabs of one phone for each locale. None may log an error."""
    handsets, phones = {}, []

    def open_tab(port=server.port, locale=locale, **options):
        if locale not in handsets:
            handsets[locale] = new_handset(browser, locale=locale, reduced_motion=reduced_motion)
        phones.append(Phone(handsets[locale], port, **options))
        if locale != ENGLISH:
            phones[-1].catch_up()  # A page whose words are late starts in English.
        return phones[-1]

    yield open_tab
    for handset in handsets.values():
        handset.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(open_tab):
    return open_tab().enter()
