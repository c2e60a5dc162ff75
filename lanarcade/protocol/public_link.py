"""A server's public address, and the link that is made of it and an invitation.

The invitation follows a `#`. A browser does not send that part, so it stays out of a proxy's log.
"""

import hmac
import re
from urllib.parse import unquote, urlsplit

from ..engine.words import t
from .host_name import is_address, is_name, plain_name

USUAL_PORTS = {"http": 80, "https": 443}
_PATH = re.compile(r"(/(?!\.\.?/)([A-Za-z0-9._~-]|%[0-9A-Fa-f]{2})+)*/")
_EXAMPLE = "https://example.edu/arcade/"


def checked_public_url(text: str) -> str:
    """In the one spelling that is shown and compared, which ends in a slash. Raises ValueError."""
    try:
        url = urlsplit(text := text.strip())
        port = url.port
    except ValueError:
        raise ValueError(
            t("The name or the port cannot be read. A public address looks like {example}", example=_EXAMPLE)
        ) from None
    if url.scheme not in USUAL_PORTS:
        raise ValueError(t("A public address begins with https:// or http://, as in {example}", example=_EXAMPLE))
    if "@" in url.netloc or "?" in text or "#" in text:
        raise ValueError(t("A public address has no @, ? or # in it. It looks like {example}", example=_EXAMPLE))
    host = plain_name(url.hostname or "")
    host = f"[{host}]" if ":" in host else host
    named = is_name(host) and not re.fullmatch(r"[\d.]+", host)
    if not (named or is_address(host)) or port == 0 or not text.isprintable():
        raise ValueError(
            t("A public address needs a host name in ASCII, and any port from 1 up, as in {example}", example=_EXAMPLE)
        )
    path = url.path.removesuffix("/") + "/"
    if not _PATH.fullmatch(path):
        raise ValueError(
            t("The path of a public address may hold letters, digits, - and _, as in {example}", example=_EXAMPLE)
        )
    if path.startswith("/host/"):
        raise ValueError(
            t("The path /host/ is that of the host's page. Choose another, as in {example}", example=_EXAMPLE)
        )
    return f"{url.scheme}://{host}{'' if port in (None, USUAL_PORTS[url.scheme]) else f':{port}'}{path}"


def plain_invitation(typed: str) -> str:
    """Neither case, spaces nor dashes matter, and the whole link will do, even as a browser escapes it."""
    return "".join(filter(str.isalnum, unquote(typed).rpartition("#")[2].lower()))


def proof(host_secret: str, challenge: str) -> str:
    """Only the server with that secret can give this, and it means nothing to anyone who lacks the secret."""
    return hmac.digest(host_secret.encode(), challenge.encode(errors="replace"), "sha256").hex()
