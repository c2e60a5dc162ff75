"""A tunnel from its start to its end."""

import threading
import time
from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from ..engine.refusal import Refusal
from ..engine.words import sentences, t
from ..protocol.public_link import checked_public_url
from .keeper import Exit
from .program import Program
from .ways import Way

PATIENCE = 45  # Seconds for the program to give an address, and as many for that address to work.
USUAL_SECONDS = 15  # Until then, a problem is most likely no problem, and is not shown.
RETRY_SECONDS = 1.0
WATCH_SECONDS = 10.0

Phase = Literal["off", "starting", "up", "down"]


class Status(NamedTuple):
    phase: Phase = "off"
    address: str = ""
    problem: str = ""
    last_words: tuple[str, ...] = ()  # The program's, which are fit to show.


class Room(Protocol):
    """The server at this end. It is called from the tunnel's thread."""

    port: int

    def set_way_in(self, phase: Phase | Literal["astray"], address: str) -> bool:
        """Waits until the server goes by it. Tells whether the server answered."""

    def why_not_here(self, address: str) -> str:
        """Nothing, if the address leads to this server."""


class Tunnel:
    """`heard` is called from another thread, and last of all with "off", when the program has gone."""

    def __init__(self, way: Way, room: Room, heard: Callable[[Status], object]) -> None:
        self._way, self._room, self._heard = way, room, heard
        self._over = threading.Event()
        self._stopped = False
        self._program: Program | None = None
        self._status = Status()
        threading.Thread(target=self._run, name="tunnel", daemon=True).start()

    def stop(self) -> None:
        self._stopped = True
        self._over.set()
        if self._program:  # The thread may be waiting for a check.
            self._program.stop()

    def _run(self) -> None:
        problem, astray = "", False
        try:
            command = self._way.command(self._room.port)
            self._tell("starting")  # The server must ask for the invitation before anyone can come this way.
            self._program = Program(command, self._over.set)
            self._watch(self._program)
        except Refusal as refusal:
            problem = refusal.reason
        except OSError as error:
            problem = self._explain(Exit(refusal=error.strerror or str(error)))
        finally:
            if self._program:
                self._program.stop()
                ending = self._program.wait()
                astray = ending == Exit() and not (problem or self._stopped)  # So ends `ssh -f`, whose tunnel stays.
                problem = problem or self._explain(ending)
            if self._status.phase == "up" and not self._stopped:  # An event pauses for those who were cut off.
                self._room.set_way_in("down", self._status.address)
            self._room.set_way_in("astray" if astray else "off", "")
            self._heard(Status() if self._stopped else Status("off", "", problem, self._last_words()))

    def _watch(self, program: Program) -> None:
        """Until the program ends. Raises Refusal if the tunnel never opens. Once it has, it may mend by itself."""
        address, opened, misses = "", False, 0
        since = time.monotonic()
        while not self._over.wait(WATCH_SECONDS if opened and not misses else RETRY_SECONDS):
            if (found := self._way.address(program)) and not address:
                address, since = self._checked(found), time.monotonic()
                self._tell("starting", address)
            problem = self._room.why_not_here(address) if found else self._way.silence()
            misses = misses + 1 if problem else 0
            if self._over.is_set():
                return
            if not problem:
                opened = True
                self._tell("up", address)
            elif opened:
                if misses > 1:
                    self._tell("down", address, problem)
            elif time.monotonic() > since + PATIENCE:
                raise Refusal("no_tunnel", problem)
            else:
                self._tell("starting", address, problem if time.monotonic() >= since + USUAL_SECONDS else "")

    def _checked(self, address: str) -> str:
        try:
            return checked_public_url(address)
        except ValueError as error:
            useless = t("{program} gave an address that is of no use.", program=self._way.name)
            raise Refusal("no_tunnel", sentences(useless, str(error))) from None

    def _tell(self, phase: Phase, address: str = "", problem: str = "") -> None:
        before, self._status = self._status, Status(phase, address, problem, self._last_words())
        if (phase, address) != (before.phase, before.address) and not self._room.set_way_in(phase, address):
            raise Refusal("no_server", t("The arcade's server does not answer."))
        if self._status != before:
            self._heard(self._status)

    def _last_words(self) -> tuple[str, ...]:
        return self._program.last_words if self._program else ()

    def _explain(self, ending: Exit) -> str:
        name = self._way.name
        if ending.refusal:
            return t(
                "This computer will not let {program} run: {cause}.", program=name, cause=ending.refusal.rstrip(".")
            )
        if ending.code < 0:
            return t("{program} was killed by signal {number}.", program=name, number=-ending.code)
        if ending.code:
            return t("{program} stopped with error {number}.", program=name, number=ending.code)
        return t(
            "{program} has stopped, or gone into the background, where only you can end it. It must stay running. "
            "Until the room closes, other programs on this computer need the host secret.",
            program=name,
        )
