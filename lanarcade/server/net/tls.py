"""TLS over buffers in memory, so that sockets stay plain and non-blocking."""

import contextlib
import hashlib
import ssl
from pathlib import Path

from ...protocol.address import spaced_fingerprint

HANDSHAKE = b"\x16"  # The first byte that every TLS client sends.


def server_context(certificate: str, key: str) -> ssl.SSLContext:
    """Raises OSError."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key, password="")  # Never stop to ask for a pass phrase.
    return context


def fingerprint(certificate: str) -> str:
    """Of the first certificate in a PEM file."""
    pem = Path(certificate).read_text(encoding="latin-1")
    start = pem.index(ssl.PEM_HEADER)
    first = pem[start : pem.index(ssl.PEM_FOOTER, start) + len(ssl.PEM_FOOTER)]
    return spaced_fingerprint(hashlib.sha256(ssl.PEM_cert_to_DER_cert(first)).digest())


def certified_names(certificate: str) -> list[str]:
    """Of the first certificate in a PEM file. Its common name counts only if it lists no others."""
    # The standard library has no public call that reads a certificate from a file.
    fields = ssl._ssl._test_decode_cert(certificate)  # type: ignore[attr-defined]
    listed = [name for kind, name in fields.get("subjectAltName", ()) if kind == "DNS"]
    return listed or [name for part in fields["subject"] for kind, name in part if kind == "commonName"]


class TlsBuffers:
    """One connection's TLS. Not thread-safe."""

    def __init__(self, context: ssl.SSLContext) -> None:
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self.ended = False

    def decrypt(self, data: bytes) -> bytes:
        self._incoming.write(data)
        plain = b""
        try:
            while chunk := self._tls.read(65536):
                plain += chunk
        except ssl.SSLWantReadError:
            return plain
        except ssl.SSLError:
            pass
        self.ended = True
        return plain

    def encrypt(self, plain: bytes = b"", last: bool = False) -> bytes:
        """Also whatever the handshake owes the peer. Before it is done, there is no way to say anything."""
        with contextlib.suppress(ssl.SSLError):
            if plain:
                self._tls.write(plain)
            if last:
                self._tls.unwrap()
        return self._outgoing.read()
