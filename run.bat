@echo off
rem The lanarcade command, set up on first use.
if not exist "%~dp0tools\launch.bat" (
    echo This was started from inside the zip file. Right-click the zip, choose Extract All, and start it from there. 1>&2
    pause
    exit /b 1
)
"%~dp0tools\launch.bat" -m lanarcade %*
