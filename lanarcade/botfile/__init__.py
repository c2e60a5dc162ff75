"""Steal or Share strategies that players write: one function in one file, run in a child process."""

from .folder import bot_files, bots_folder
from .process import BotFault, BotFile

__all__ = ["BotFault", "BotFile", "bot_files", "bots_folder"]
