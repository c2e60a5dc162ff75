"""Steal or Share strategies that players write: one function in one file, run in a child process."""

from .folder import bots_folder
from .launcher import Launcher
from .process import BotFault, BotFile, BotProcess

__all__ = ["BotFault", "BotFile", "BotProcess", "Launcher", "bots_folder"]
