"""The strategy race with a browser for each student, which takes too long for the usual tests."""

import pytest

from tests.web.conftest import patient_arcade
from tests.web.phone import chromium
from tests.web.test_strategy_race import race_a_class


@pytest.mark.timeout(600)
def test_thirty_students_build_enter_and_revise():
    with chromium() as browser, patient_arcade() as server:
        race_a_class(browser, server, browsers=30)
