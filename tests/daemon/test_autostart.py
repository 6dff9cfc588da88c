import plistlib
import sys

import pytest

from zotopics.cli.autostart import Launchd, Systemd
from zotopics.errors import UserError

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stands in for systemctl with a shell script")
COMMAND = ["/opt/my python/bin/python", "serve", "--home", '/data/100% "mine" $HOME']


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("PATH", str(tmp_path))
    script = tmp_path / "systemctl"
    script.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/calls"\n')
    script.chmod(0o755)
    return script


def test_systemd_gets_a_unit_with_the_command_quoted(systemctl):
    entry = Systemd("zotopics", COMMAND)
    entry.turn_on()
    assert '="/opt/my python/bin/python" "serve" "--home" "/data/100%% \\"mine\\" $$HOME"\n' in entry.file.read_text()
    entry.turn_off()
    assert not entry.is_on()
    assert (
        systemctl.with_name("calls").read_text() == "--user enable zotopics.service\n--user disable zotopics.service\n"
    )


def test_without_systemd_nothing_is_left_and_the_remedy_is_named(systemctl):
    systemctl.unlink()
    entry = Systemd("zotopics", COMMAND)
    with pytest.raises(UserError, match="startup applications"):
        entry.turn_on()
    assert not entry.is_on()


def test_launchd_gets_the_command_word_for_word(systemctl):
    entry = Launchd("zotopics", COMMAND)
    entry.turn_on()
    assert plistlib.loads(entry.file.read_bytes())["ProgramArguments"] == COMMAND
    entry.turn_off()
    assert not entry.is_on()
