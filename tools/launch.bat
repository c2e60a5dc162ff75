@echo off
rem Finds a Python and hands this script's arguments to bootstrap.py, as launch.sh does elsewhere.
setlocal
set "probe=import sys, venv, ensurepip; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)"
set "UV_PYTHON_PREFERENCE=only-managed"
if defined LANARCADE_PYTHON (
    set python="%LANARCADE_PYTHON%"
    goto last_try
)
set "python=py -3"
call %python% -I -c "%probe%" >nul 2>&1 && goto found
set "python=py -3-64"
call %python% -I -c "%probe%" >nul 2>&1 && goto found
set "python=python"
call %python% -I -c "%probe%" >nul 2>&1 && goto found
where uv >nul 2>&1 || goto missing
uv python find --system 3.13 >nul 2>&1 || uv python install 3.13 1>&2
for /f "delims=" %%p in ('uv python find --system 3.13') do set python="%%p"
:last_try
call %python% -I -c "%probe%" >nul 2>&1 && goto found
:missing
echo LAN Arcade needs Python 3.11 or newer, 64-bit: install it from https://www.python.org/downloads/ and try again. 1>&2
set "status=1"
goto finish
:found
%python% -I "%~dp0bootstrap.py" -- %*
set "status=%errorlevel%"
:finish
if defined pause_on_failure if not "%status%"=="0" pause
exit /b %status%
