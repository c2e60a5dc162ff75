"""Steal or Share strategies that players write: one function in one file, run in a child process."""

from .folder import bots_folder
from .process import BotFile

__all__ = ["BotFile", "bots_folder"]
