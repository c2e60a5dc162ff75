"""Where replies come from: a person at a terminal, or a script through a pipe."""

import codecs
import io
import queue
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from .keys import END_OF_INPUT, key_presses

LONGEST_REPLY = 500
PAUSE_SECONDS = 0.8  # Keys closer together than this belong to one attempt at a reply.


class Replies(ABC):
    scripted = False  # Whether a line that comes early is meant for the next question.
    draft = ""

    @abstractmethod
    def peek(self) -> str | None:
        """The next whole line, if it has come. Raises EOFError if none ever will."""

    @abstractmethod
    def take(self) -> None:
        """Uses up the line that `peek` gave."""

    def new_question(self) -> None:  # noqa: B027 - a script has nothing to forget
        """Whatever was meant for the last one must not answer this one."""


class Keyboard(Replies):
    def __init__(self, pressed: Callable[[], str], clock: Callable[[], float] = time.monotonic) -> None:
        self._pressed = pressed
        self._clock = clock
        self._lines: list[str] = []
        self._last_key = 0.0
        self._overtaken = False  # The keys now coming finish a reply to an earlier question.

    def peek(self) -> str | None:
        self._listen()
        return self._lines[0] if self._lines else None

    def take(self) -> None:
        del self._lines[0]

    def new_question(self) -> None:
        self._listen()
        self._overtaken |= bool(self.draft)  # Or the end of "paper" would throw rock.
        self._lines, self.draft = [], ""

    def _listen(self) -> None:
        for key in self._pressed():
            now = self._clock()
            self._overtaken &= now - self._last_key < PAUSE_SECONDS
            self._last_key = now
            if key == END_OF_INPUT and not self.draft:
                raise EOFError
            if self._overtaken:
                self._overtaken = key not in "\r\n"
            else:
                self._edit(key)

    def _edit(self, key: str) -> None:
        if key in "\r\n":
            self._lines.append(self.draft)
            self.draft = ""
        elif key in "\b\x7f":
            self.draft = self.draft[:-1]
        elif key == "\x15":  # Ctrl-U
            self.draft = ""
        elif key == "\x17":  # Ctrl-W
            self.draft = self.draft[: self.draft.rstrip().rfind(" ") + 1]
        elif key >= " " and len(self.draft) < LONGEST_REPLY:
            self.draft += key


class Script(Replies):
    scripted = True

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(64)  # Bounded, since `yes` never ends.
        self._next: list[str | None] = []
        threading.Thread(target=self._read, name="script", daemon=True).start()

    def peek(self) -> str | None:
        if not self._next:
            try:
                self._next.append(self._lines.get_nowait())
            except queue.Empty:
                return None
        if self._next[0] is None:
            raise EOFError
        return self._next[0]

    def take(self) -> None:
        self._next.clear()

    def _read(self) -> None:
        # A file of its own: a thread still blocked in sys.stdin would hold its lock as Python exits.
        with suppress(OSError), io.FileIO(0, closefd=False) as source:
            while line := source.readline(4 * LONGEST_REPLY):
                self._lines.put(_decoded(line).rstrip("\r\n"))
                while line and not line.endswith(b"\n"):
                    line = source.readline(4 * LONGEST_REPLY)
        self._lines.put(None)


def _decoded(line: bytes) -> str:
    try:
        return line.removeprefix(codecs.BOM_UTF8).decode()
    except UnicodeDecodeError:
        return line.decode(sys.stdin.encoding, "replace")


@contextmanager
def standard_input() -> Iterator[Replies]:
    if sys.stdin.isatty():
        with key_presses() as pressed:
            yield Keyboard(pressed)
    else:
        yield Script()
