@echo off
rem Opens Wartable on Windows. scripts\start.py does the work.
setlocal
title Wartable
pushd "%~dp0"
if not exist scripts\start.py goto still_packed

rem Windows comes with a "python" that only points to its store, so each is tried and not just looked for.
set "python=py -3"
call :is_new_enough
if "%errorlevel%"=="0" goto open
set "python=python"
call :is_new_enough
if "%errorlevel%"=="0" goto open

echo Wartable needs Python 3.11 or later, which is free, and is not on this computer.
echo Get it from https://www.python.org/downloads/ and install it. Then start Wartable again.
goto wait_to_be_read

:is_new_enough
call %python% -c "import sys; sys.exit(min(sys.version_info[:2], (3, 11)) != (3, 11))" 2>nul
exit /b %errorlevel%

:still_packed
echo Unpack the whole folder first: right-click the zip file, and choose Extract All.
echo Then double-click open-on-windows in the unpacked folder.
goto wait_to_be_read

:open
call %python% scripts\start.py %*
if "%errorlevel%"=="0" exit /b 0

:wait_to_be_read
echo.
pause
exit /b 1
