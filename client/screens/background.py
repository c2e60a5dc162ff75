"""Work with the records, done away from the frame loop."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from lanarcade.records.database import RecordsError

from ..ui.app import App

ResultT = TypeVar("ResultT")


def in_background(
    app: App, work: Callable[[], ResultT], done: Callable[[ResultT], object], failed: Callable[[str], object]
) -> None:
    """`done` or `failed` is called in the frame loop. Closing the window does not cut the work short."""

    def run() -> None:
        try:
            app.post(partial(done, work()))
        except RecordsError as error:
            app.post(partial(failed, str(error)))

    threading.Thread(target=run, name="records").start()
