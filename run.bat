@echo off
rem The lanarcade command, set up on first use.
"%~dp0tools\launch.bat" -m lanarcade %*
