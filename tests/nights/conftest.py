from tests.events.conftest import no_grace  # noqa: F401 - a fixture
