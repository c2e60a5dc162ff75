"""Opening the main port and the classic ones."""

import errno
import socket
import ssl

from ...engine.words import sentences, t
from ...protocol.dialect import Native
from ..classic_protocols import CLASSIC
from ..config import Config
from .protocol_detection import PortProtocols
from .tls import server_context

_WINDOWS_EACCES = 10013


class CannotServe(Exception):
    """Its text names the cause and the remedy."""


class Ports:
    """Classic ports can have no password or TLS, so either shuts them. One that is in use is only a warning."""

    def __init__(self, config: Config) -> None:
        tls = _context(*config.tls) if config.tls else None
        main = _listen(config.address, config.port)
        self.main: int = main.getsockname()[1]
        self.offers = {main: PortProtocols(native=True, tls=tls, websockets={"/ws": Native})}
        self.classic: dict[str, int] = {}  # By game, the port that was opened.
        self.warnings: list[str] = []
        # Protocols that usually share a port also share a free one that is picked for them.
        opened = {self.main: main}
        for game, port in () if config.password or tls else config.classic.items():
            protocol = CLASSIC[game]
            key = port or -protocol.port
            try:
                if key not in opened:
                    opened[key] = _listen(config.address, port)
                    self.offers[opened[key]] = PortProtocols()
                protocols = self.offers[opened[key]]
                if protocol.path:
                    protocols.websockets[protocol.path] = protocol
                elif protocols.lines or (protocols.native and not protocol.shares_main_port):
                    raise CannotServe(t("Port {port} already has a protocol that cannot be told from it.", port=port))
                else:
                    protocols.lines = protocol
                self.classic[game] = opened[key].getsockname()[1]
            except CannotServe as error:
                self.warnings.append(sentences(t("Classic {game} is shut.", game=game), str(error)))


def _context(certificate: str, key: str) -> ssl.SSLContext:
    try:
        return server_context(certificate, key)
    except OSError as error:
        cause = "They must be a matching pair, in PEM, with no pass phrase" if isinstance(error, ssl.SSLError) else ""
        raise CannotServe(f"Cannot use {certificate} and {key} for TLS. {cause or error.strerror}.") from None


def _listen(address: str, port: int) -> socket.socket:
    try:
        if not address and socket.has_dualstack_ipv6():
            return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True, backlog=1024)
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return socket.create_server((address, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded.
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise CannotServe(
                t("Port {port} is in use. Close the other server, or choose another port.", port=port)
            ) from None
        if code in (errno.EACCES, _WINDOWS_EACCES) and port > 1023:
            advice = t("This computer has reserved port {port}. Choose another port.", port=port)
            raise CannotServe(sentences(advice, t("On Windows, Hyper-V, WSL and Docker set ports aside."))) from None
        if code in (errno.EACCES, _WINDOWS_EACCES):
            raise CannotServe(t("You may not use port {port}. Choose one above 1023.", port=port)) from None
        raise CannotServe(
            f"Cannot listen on {address!r}. Give one of this computer's addresses, or 0.0.0.0 for all of them."
        ) from None
