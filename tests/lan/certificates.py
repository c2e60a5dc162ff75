import trustme

from tests.support import Arcade


def secure_arcade(folder, authority=None, name="127.0.0.1"):
    """A TLS server with a new certificate."""
    pem = str(folder / "server.pem")
    (authority or trustme.CA()).issue_cert(name).private_key_and_cert_chain_pem.write_to_path(pem)
    return Arcade(tls=(pem, pem))
