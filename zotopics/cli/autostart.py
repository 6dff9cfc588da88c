"""Starting the daemon at login, through systemd, launchd or Windows' Run key."""

import os
import plistlib
import subprocess
import sys
from pathlib import Path
from typing import Protocol

from zotopics.cli.launch import SERVE
from zotopics.errors import UserError
from zotopics.home import Home
from zotopics.records import digest_of


class Autostart(Protocol):
    def is_on(self) -> bool: ...
    def turn_on(self) -> None: ...
    def turn_off(self) -> None: ...


def autostart_for(home: Home) -> Autostart:
    name = f"zotopics-{digest_of(str(home.folder))[:8]}"  # one entry for each home folder
    arguments = [*SERVE, "--home", str(home.folder)]
    if sys.platform == "win32":
        return RunKey(name, [str(Path(sys.executable).with_name("pythonw.exe")), *arguments])
    return (Launchd if sys.platform == "darwin" else Systemd)(name, [sys.executable, *arguments])


class Systemd:
    def __init__(self, name: str, command: list[str]) -> None:
        config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        self.file, self._command = config / "systemd" / "user" / f"{name}.service", command

    def is_on(self) -> bool:
        return self.file.exists()

    def turn_on(self) -> None:
        escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%", "$": "$$"})
        command = " ".join(f'"{word.translate(escapes)}"' for word in self._command)
        unit = (
            "[Unit]\nDescription=zotopics\n\n"
            f"[Service]\nExecStart={command}\nRestart=on-failure\nRestartSec=10\nKillMode=mixed\n\n"
            "[Install]\nWantedBy=default.target\n"
        )
        _write(self.file, unit.encode())
        try:
            self._systemctl("enable")
        except UserError:
            self.file.unlink()
            raise

    def turn_off(self) -> None:
        if self.is_on():
            self._systemctl("disable")
            self.file.unlink(missing_ok=True)

    def _systemctl(self, action: str) -> None:
        try:
            subprocess.run(["systemctl", "--user", action, self.file.name], check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError) as error:
            said = getattr(error, "stderr", b"").decode(errors="replace").strip() or "systemctl was not found"
            remedy = "Without systemd, add `zotopics serve` to your desktop's startup applications."
            raise UserError(f"systemd could not {action} zotopics: {said.rstrip('.')}.", remedy) from error


class Launchd:
    def __init__(self, name: str, command: list[str]) -> None:
        self.file, self._command = Path.home() / "Library" / "LaunchAgents" / f"{name}.plist", command

    def is_on(self) -> bool:
        return self.file.exists()

    def turn_on(self) -> None:
        agent = {"Label": self.file.stem, "ProgramArguments": self._command, "RunAtLoad": True}
        _write(self.file, plistlib.dumps({**agent, "KeepAlive": {"SuccessfulExit": False}}))

    def turn_off(self) -> None:
        self.file.unlink(missing_ok=True)


if sys.platform == "win32":
    import winreg

    class RunKey:
        KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"

        def __init__(self, name: str, command: list[str]) -> None:
            self._name, self._command = name, command

        def is_on(self) -> bool:
            try:
                with winreg.OpenKey(winreg.HKEY_CURRENT_USER, self.KEY) as key:
                    return bool(winreg.QueryValueEx(key, self._name))
            except FileNotFoundError:
                return False

        def turn_on(self) -> None:
            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, self.KEY) as key:
                winreg.SetValueEx(key, self._name, 0, winreg.REG_SZ, subprocess.list2cmdline(self._command))

        def turn_off(self) -> None:
            if self.is_on():
                with winreg.CreateKey(winreg.HKEY_CURRENT_USER, self.KEY) as key:
                    winreg.DeleteValue(key, self._name)


def _write(file: Path, content: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    except OSError as error:
        raise UserError(f"{file} cannot be written: {error.strerror}.", "Check its folder's permissions.") from error
