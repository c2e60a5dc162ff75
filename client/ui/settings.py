"""What the window remembers between runs."""

import os
import random
from typing import Annotated, Literal

import pygame
from msgspec import Meta, Struct

from lanarcade.engine.options import Value
from lanarcade.home import home
from lanarcade.protocol.person import AVATARS, TRAITS
from lanarcade.stored import StoredFile


class Settings(Struct):
    name: str = ""
    avatar: str = ""
    any_face: bool = False  # The avatar was suggested, and the player has not picked one.
    language: str = ""  # Until one is picked, the system's.
    volume: Annotated[int, Meta(ge=0, le=10)] = 6
    music: Annotated[int, Meta(ge=0, le=10)] = 5
    muted: bool = False
    reduce_motion: bool = False
    fullscreen: bool = False
    classic_ports: bool = False  # When hosting.
    address: str = ""  # The last one joined.
    tunnel_command: str = ""
    tunnel_address: str = ""
    reported: tuple[str, ...] = ()  # Digests of the reports on question files that have been shown.
    bests: dict[str, int] = {}  # By game, for those that are played alone.
    minutes: Literal[15, 30, 60] = 30  # Of a night.
    own_playlist: bool = False  # Whether a party plays the playlist in place of a night.
    playlist: tuple[str, ...] | None = None  # Until it is changed, the server's usual one.
    party_options: dict[str, dict[str, Value]] = {}  # By game.


def system_languages() -> list[str]:
    """Best first. As in other programs, LANGUAGE comes before the desktop's setting."""
    desktop = ["-".join(filter(None, (one["language"], one["country"]))) for one in pygame.system.get_pref_locales()]
    return [*os.environ.get("LANGUAGE", "").split(":"), *desktop]


def settings_file() -> StoredFile[Settings]:
    return StoredFile(home() / "settings.json", Settings, version=1)


def load_settings(file: StoredFile[Settings]) -> Settings:
    settings = file.load() or Settings()
    if settings.avatar not in AVATARS or not settings.name:
        if settings.avatar not in AVATARS:
            settings.avatar, settings.any_face = random.choice(AVATARS), True
        settings.name = settings.name or f"{random.choice(TRAITS)} {settings.avatar.title()}"
        file.save(settings)
    return settings
