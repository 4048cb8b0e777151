@echo off
rem Finds a Python or fetches one. Everything else is in run.py.
setlocal
pushd "%~dp0"
set "why=This is still inside the zip. Right-click the zip, choose Extract All, and start it from the new folder."
if not exist run.py goto stop

set "python="
for %%p in (.venv\Scripts\python.exe py python) do if not defined python call :try %%p
if defined python goto start

echo farklecam needs Python, and this computer has none that will do. It can fetch one just for you,
set "answer=n"
set /p "answer=with a program called uv, from astral.sh. Type y and press Enter to do that: "
set "why=Nothing was fetched. You can also get Python from python.org."
if /i not "%answer:~0,1%"=="y" goto stop
set "UV_UNMANAGED_INSTALL=%cd%\.uv"
if not exist .uv\uv.exe powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
set "why=That could not be fetched. Check that this computer is on the internet, and start again."
if not exist .uv\uv.exe goto stop
set "python=.uv\uv.exe run --managed-python --python 3.13"

:start
%python% run.py double-click %*
if not errorlevel 1 exit /b 0
set "why=farklecam has stopped. The lines above say why."

:stop
echo.
echo %why%
pause
exit /b 1

:try
%1 run.py suits <nul >nul 2>&1
if not errorlevel 1 set "python=%1"
exit /b
