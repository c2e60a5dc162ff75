@echo off
rem The LAN Arcade window, set up on first use.
setlocal
rem A double-click's console closes with this script, so a failure must wait to be read.
set "pause_on_failure=yes"
"%~dp0tools\launch.bat" -m lanarcade.client %*
