"""One socket to a server, from dialling to the answer to its knock."""

import errno
import hashlib
import logging
import secrets
import socket
import ssl
import sys
from collections import deque
from typing import Self, TypeVar
from urllib.parse import urlsplit

from ..engine.words import sentences, t
from ..protocol.address import Address, parse_address, spaced_fingerprint
from ..protocol.codec import Unreadable, decode_message, encode
from ..protocol.framing import NO_ROOM_ALERT, Framing, Lines
from ..protocol.messages import Catalogue, Closed, Message, ServerId
from ..protocol.public_link import proof
from ..protocol.requests import VERSION, Hello, Knock, Request
from .profile import VERIFIED, Profile
from .web_socket import ClientWebSocket

log = logging.getLogger(__name__)

_AnswerT = TypeVar("_AnswerT", bound=Message)
ANSWER_SECONDS = 5
LONGEST_MESSAGE = 4 * 1024 * 1024
_FULL = Closed("server_full", t("The server has no room for another connection. Try again in a moment."))
_OLDER_SERVER = Closed("version", t("The host's LAN Arcade is older than yours. Ask them to update, or use a browser."))
_NEWER_SERVER = Closed("version", t("The host's LAN Arcade is newer than yours. Update yours, or use a browser."))


class Untrusted(Closed, frozen=True):
    """A certificate that nobody vouches for. The player may choose to trust it, and try again."""

    fingerprint: str


class Ended(Exception):
    def __init__(self, closed: Closed, passing: bool = False) -> None:
        self.closed = closed
        self.passing = passing  # Trying again may help.


class ServerSocket:
    """Its methods raise OSError when the link fails, and Ended when the server has had its last word."""

    def __init__(self, sock: socket.socket, trust: str, framing: Framing | None = None) -> None:
        self.socket = sock
        self.server = trust  # Which secret to use. An impostor cannot get one that was made under TLS.
        self._framing = framing or Lines(LONGEST_MESSAGE)
        self._heard: deque[bytes] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.socket.close()

    def send(self, request: Request) -> None:
        log.debug("-> %s", type(request).__name__)
        self.socket.settimeout(ANSWER_SECONDS)
        self.socket.sendall(self._framing.pack([encode(request)]))

    def read(self, timeout: float) -> None:
        """Takes in what has come, for `next_message`. With no timeout, that may be nothing."""
        self.socket.settimeout(timeout)
        try:
            data = self.socket.recv(65536)
        except (BlockingIOError, ssl.SSLWantReadError):
            return
        self._heard += (frames := self._framing.unpack(data))
        if not data or (self._framing.broken and not frames):  # A last word can come together with the close.
            raise ConnectionResetError

    def next_message(self) -> Message | None:
        while self._heard:
            if (frame := self._heard.popleft()) == NO_ROOM_ALERT:
                raise Ended(_FULL)
            try:
                message = decode_message(frame)
            except Unreadable as error:
                log.debug("A message could not be read: %s", error)
                raise Ended(_NEWER_SERVER) from None
            except ValueError:
                raise ConnectionResetError from None
            log.debug("<- %s", type(message).__name__)
            if isinstance(message, Closed):
                raise Ended(message)
            if isinstance(message, Catalogue) and not message.events:  # Only an older server leaves them out.
                raise Ended(_OLDER_SERVER)
            if message:
                return message
        return None

    def ask(self, request: Request, answer: type[_AnswerT], address: Address) -> _AnswerT:
        """A step of getting in. On anything but that answer, it hangs up and raises Ended."""
        try:
            self.send(request)
            for _ in range(100):  # Whatever babbles on without a whole line is no server of ours.
                if message := self.next_message():
                    break
                self.read(ANSWER_SECONDS)
            if not isinstance(message, answer):
                raise ConnectionResetError
        except Exception as error:
            self.socket.close()
            if isinstance(error, OSError):
                raise _stranger(address) from None
            raise
        return message


def _stranger(address: Address) -> Ended:
    if url := address.public_url:
        reason = t(
            "LAN Arcade does not answer at {address}. Check the link, and that the host's server is running.",
            address=url,
        )
        return Ended(Closed("stranger", reason), passing=True)
    return Ended(
        Closed("stranger", t("What answers at {address} is not LAN Arcade. Check the port.", address=str(address))),
        passing=True,
    )


def dial(address: Address, profile: Profile, patience: float, hello: Hello | None = None) -> ServerSocket:
    """Raises Ended. A server that has once used TLS is never again spoken to without it."""
    if address.public_url:
        return _dial_link(address, patience)
    knock = Knock(VERSION, hello.invitation, hello.host_secret, language=hello.language) if hello else Knock(VERSION)
    if profile.certificate(address) is None:
        try:
            return _knock(ServerSocket(_connect(address, patience), ""), address, knock)
        except Ended as ended:
            if ended.closed.code != "tls":
                raise
    return _knock(_secure(address, profile, patience), address, knock)


def why_not_here(url: str, host_secret: str, patience: float = ANSWER_SECONDS) -> str:
    """Nothing, if a WebSocket to that public address reaches the server with this secret, which is not sent."""
    address, challenge = parse_address(f"{url}#check"), secrets.token_hex(16)
    try:
        with _dial_link(address, patience) as line:
            answer = line.ask(Knock(VERSION, challenge=challenge), ServerId, address).identity
    except Ended as ended:
        return ended.closed.reason
    if answer == proof(host_secret, challenge):
        return ""
    return t("{address} leads to another LAN Arcade, and not to this one.", address=url)


def _dial_link(address: Address, patience: float) -> ServerSocket:
    """A secret is kept for the link itself, as a browser's is. So there is no knock, which a stranger is refused."""
    url = address.public_url
    host, framing = urlsplit(url).hostname or "", ClientWebSocket(url, LONGEST_MESSAGE)
    try:
        sock = _connect(Address(host, address.port), patience)
    except Ended:
        reason = t("{address} does not answer. Check the link, and that you are on the internet.", address=url)
        raise Ended(Closed("unreachable", reason), passing=True) from None
    try:
        if url.startswith("https:"):
            sock = ssl.create_default_context().wrap_socket(sock, server_hostname=host)
        if framing.open(sock):
            return ServerSocket(sock, url, framing)
    except ssl.SSLCertVerificationError as error:
        reason = t(
            "The certificate of {address} cannot be trusted: {cause}. Tell the host.",
            address=host,
            cause=error.verify_message.rstrip("."),
        )
        raise Ended(Closed("bad_certificate", reason), passing=True) from None  # It may be a Wi-Fi's sign-in page.
    except OSError as error:
        log.debug("The WebSocket did not open: %s", error)
    sock.close()
    raise _stranger(address)


def _knock(line: ServerSocket, address: Address, knock: Knock) -> ServerSocket:
    door = line.ask(knock, ServerId, address)
    line.server += f"/{door.identity[:64]}"
    return line


def _secure(address: Address, profile: Profile, patience: float) -> ServerSocket:
    known = profile.certificate(address)
    context = ssl.create_default_context()
    try:
        if known in (None, VERIFIED):
            try:
                sock = context.wrap_socket(_connect(address, patience), server_hostname=address.host)
                profile.trust([address], VERIFIED)
                return ServerSocket(sock, address.host)
            except ssl.SSLCertVerificationError:
                pass
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        sock = context.wrap_socket(_connect(address, patience), server_hostname=address.host)
    except OSError as error:
        if isinstance(error, ssl.SSLError) and error.reason == "TLSV1_ALERT_INTERNAL_ERROR":
            raise Ended(_FULL) from None
        if known and isinstance(error, ssl.SSLError) and not isinstance(error, ssl.SSLEOFError):
            raise _changed(
                t("The server at {address} no longer uses TLS, so it may be an impostor.", address=str(address)),
                profile,
            ) from None
        raise _stranger(address) from None
    fingerprint = spaced_fingerprint(hashlib.sha256(sock.getpeercert(binary_form=True) or b"").digest())
    if fingerprint == known:
        return ServerSocket(sock, fingerprint)
    sock.close()
    if known:
        raise _changed(
            t("The server at {address} has a different certificate, so it may be an impostor.", address=str(address)),
            profile,
        )
    reason = t(
        "Nobody vouches for the certificate of {address}. "
        "Trust it only if the host sees the same fingerprint: {fingerprint}",
        address=str(address),
        fingerprint=fingerprint,
    )
    raise Ended(Untrusted("untrusted", reason, fingerprint))


def _changed(warning: str, profile: Profile) -> Ended:
    remedy = t("If the host made the change, remove that address from {file}.", file=profile.location)
    return Ended(Closed("certificate_changed", sentences(warning, remedy)))


def _connect(address: Address, patience: float) -> socket.socket:
    try:
        sock = socket.create_connection(address, patience)
    except (OSError, UnicodeError) as error:
        closed = Closed("unreachable", _explain(error, address))
        raise Ended(closed, passing=not isinstance(error, ConnectionRefusedError)) from None
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sock.settimeout(ANSWER_SECONDS)
    return sock


def _explain(error: Exception, address: Address) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return t(
            "No computer is called {name}. Check the spelling, or use the numbers on the host's screen.",
            name=address.host,
        )
    if isinstance(error, ConnectionRefusedError):
        return t(
            "Nobody is hosting at {address}. Check the address, and that the host has pressed Host.",
            address=str(address),
        )
    if getattr(error, "errno", None) == errno.ENETUNREACH:
        return t(
            "There is no route to {address}. Check that you are on the same network as the host.", address=address.host
        )
    if getattr(error, "errno", None) == errno.EHOSTUNREACH and sys.platform.startswith("darwin"):
        return t(
            "This Mac cannot reach {address}. Check the address. Then, in System Settings > Privacy & Security > "
            "Local Network, allow LAN Arcade, or Terminal if you start it from there.",
            address=address.host,
        )
    return t(
        "{address} does not answer. Check the address, and that the host's firewall allows port {port}.",
        address=str(address),
        port=address.port,
    )
