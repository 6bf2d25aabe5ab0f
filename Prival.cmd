@echo off
rem Starts Prival by a double click on Windows, from the zip or from a checkout. Flags go to `serve`.
setlocal
chcp 65001 >nul
title Prival
cd /d "%~dp0"
set _PRIVAL_LAUNCHER=1
if exist python\python.exe goto zip
if not exist manage.py goto still_packed

set PRIVAL_PYTHON=py -3
%PRIVAL_PYTHON% -c pass >nul 2>nul
if errorlevel 1 set PRIVAL_PYTHON=python
%PRIVAL_PYTHON% -c pass >nul 2>nul
if errorlevel 1 goto no_python
%PRIVAL_PYTHON% manage.py serve %*
goto stopped

:zip
set "PATH=%CD%\python;%CD%\python\Library\bin;%PATH%"
rem -I keeps the packages and settings of any other Python out.
python\python.exe -I -X utf8 -m prival serve %*

:stopped
if errorlevel 1 goto failed
exit /b 0

:still_packed
echo Сначала распакуй весь архив, потом открой этот файл в новой папке.
echo Extract the whole zip first, then open this file in the new folder.
goto failed

:no_python
echo Нужен Python 3.11 или новее. Установи его с python.org и открой этот файл снова.
echo Prival needs Python 3.11 or newer. Install it from python.org, then open this file again.

:failed
rem Otherwise the window would close before its message is read.
pause
exit /b 1
