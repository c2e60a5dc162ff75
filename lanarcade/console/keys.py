"""Single key presses from a terminal, without waiting and without echo."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

END_OF_INPUT = "\x04"

if sys.platform == "win32":
    import msvcrt

    def _pressed() -> str:
        keys = ""
        while msvcrt.kbhit():
            key = msvcrt.getwch()
            if key in "\x00\xe0":  # The first half of an arrow or function key.
                msvcrt.getwch()
            elif key == "\x03":
                raise KeyboardInterrupt
            else:
                keys += END_OF_INPUT if key == "\x1a" else key
        return keys

    @contextmanager
    def key_presses() -> Iterator[Callable[[], str]]:
        yield _pressed

else:
    import codecs
    import os
    import re
    import select
    import signal
    import termios
    import tty
    from contextlib import suppress

    _SPECIAL_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)")

    @contextmanager
    def key_presses() -> Iterator[Callable[[], str]]:
        terminal = sys.stdin.fileno()
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")

        def pressed() -> str:
            keys = ""
            while select.select([terminal], [], [], 0)[0]:
                try:
                    data = os.read(terminal, 4096)
                except OSError:
                    data = b""
                if not data:
                    raise EOFError
                keys += decoder.decode(data)
            return _SPECIAL_KEY.sub("", keys)

        settings = termios.tcgetattr(terminal)
        # After Ctrl-Z, the shell hands the terminal back in its own mode.
        on_resume = signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(terminal))
        try:
            tty.setcbreak(terminal)
            yield pressed
        finally:
            signal.signal(signal.SIGCONT, on_resume)
            with suppress(termios.error):  # The terminal itself may have gone.
                termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)
