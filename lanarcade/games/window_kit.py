"""The window's kit, for a game's `window.py`."""

import sys
from typing import TYPE_CHECKING

# Static checkers, and the tools in a checkout, know `lanarcade.client` only by its folder's name.
if TYPE_CHECKING or "client.ui.app" in sys.modules:
    from client.kit import *  # noqa: F403
else:
    from lanarcade.client.kit import *  # noqa: F403
