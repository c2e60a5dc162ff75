import sys
from pathlib import Path

import pygame
import pytest
import trustme

from lanarcade.tunnel import tunnel, ways
from tests.window.conftest import window, written  # noqa: F401 - fixtures


class StandIn:
    def __init__(self, folder):
        self._folder = folder
        self.words = f'"{sys.executable}" "{Path(__file__).with_name("stand_in.py")}"'
        self.command = f"{self.words} {{port}}"
        self.be("well")

    def be(self, mood):
        (self._folder / "next").write_text(mood)
        (self._folder / "next").replace(self._folder / "mood")

    def install(self):
        """As cloudflared."""
        (program := self._folder / "cloudflared").write_text(f'#!/bin/sh\nexec {self.words} "$@"\n')
        program.chmod(0o755)


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """It is all that is on the PATH, so a real cloudflared is never started."""
    pygame.font.get_fonts()  # They are listed once for all tests, by a program that is on the usual PATH.
    (folder := tmp_path / "stand in").mkdir()
    issued = (authority := trustme.CA()).issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(folder / "certificate.pem")
    issued.private_key_pem.write_to_path(folder / "key.pem")
    authority.cert_pem.write_to_path(folder / "authority.pem")
    for name, value in {"STAND_IN": folder, "PATH": folder, "SSL_CERT_FILE": folder / "authority.pem"}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr(ways, "_INSTALLED_IN", ())
    monkeypatch.setattr(ways, "NEW_NAME_SECONDS", 0)
    monkeypatch.setattr(tunnel, "USUAL_SECONDS", 0)
    monkeypatch.setattr(tunnel, "RETRY_SECONDS", 0.03)
    monkeypatch.setattr(tunnel, "WATCH_SECONDS", 0.1)
    return StandIn(folder)
