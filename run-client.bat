@echo off
rem The LAN Arcade window, set up on first use.
setlocal
rem A double-click's console closes with this script, so a failure must wait to be read.
set "pause_on_failure=yes"
if not exist "%~dp0tools\launch.bat" (
    echo This was started from inside the zip file. Right-click the zip, choose Extract All, and start it from there. 1>&2
    pause
    exit /b 1
)
"%~dp0tools\launch.bat" -m lanarcade.client %*
