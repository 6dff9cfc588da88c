"""A real Zotero in a throw-away profile, driven through Marionette."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.zotero.real_library import RealLibrary
from zotopics.settings import ZoteroSettings

WRITE_KEY = "k" * 32
"""A key for local writes that the profile holds from the start."""

PREFS = {
    # Nothing that goes online, and no first-run page or dialog.
    "app.update.auto": False,
    "app.update.disabledForTesting": True,
    "extensions.update.enabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.zotero.automaticScraperUpdates": False,
    "extensions.zotero.retractions.enabled": False,
    "extensions.zotero.streaming.enabled": False,
    "extensions.zotero.triggerProxyAuthentication": False,
    "extensions.zotero.sync.autoSync": False,
    "extensions.zotero.sync.reminder.setUp.enabled": False,
    "extensions.zotero.sync.reminder.autoSync.enabled": False,
    "extensions.zotero.firstRun2": False,
    "extensions.zotero.firstRunGuidance": False,
    "extensions.zotero.firstRun.skipFirefoxProfileAccessCheck": True,
    "extensions.zotero.showPostUpgradeBanner": False,
    "extensions.zoteroOpenOfficeIntegration.skipInstallation": True,
    "extensions.zoteroMacWordIntegration.skipInstallation": True,
    "extensions.zoteroWinWordIntegration.skipInstallation": True,
    "extensions.zotero.fulltext.pdfMaxPages": 0,  # tests say themselves what is indexed
    # Add-ons in the profile start without a question.
    "extensions.autoDisableScopes": 0,
    "extensions.startupScanScopes": 1,
    "extensions.zotero.httpServer.localAPI.enabled": True,
    "extensions.zotero.useDataDir": True,
    "toolkit.startup.max_resumed_crashes": -1,
}

# Marionette waits for a notice that only Firefox sends, so a tiny add-on sends it.
_READY_ID = "ready@zotopics.invalid"
_READY_SCRIPT = """
function install() {}
function uninstall() {}
function shutdown() {}
function startup() {
  Zotero.uiReadyPromise.then(() => Services.obs.notifyObservers(null, "browser-idle-startup-tasks-finished"));
}
"""
_RUN = """
const [args, done] = arguments;
const { Zotero } = ChromeUtils.importESModule("chrome://zotero/content/zotero.mjs");
const window = Zotero.getMainWindow(), document = window?.document, ZoteroPane = window?.ZoteroPane;
(async () => { %s
})().then(value => done({ value: JSON.stringify(value ?? null) })).catch(e => done({ error: `${e}\\n${e.stack}` }));
"""


def find_zotero():
    """The program named by ZOTERO_BIN, else `zotero` on PATH, else None."""
    return os.environ.get("ZOTERO_BIN") or shutil.which("zotero")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def open_marionette(port, patience=120):
    from marionette_driver.marionette import Marionette

    marionette = Marionette(host="127.0.0.1", port=port, socket_timeout=patience + 5)
    marionette.start_session({"unhandledPromptBehavior": "ignore"}, timeout=120)
    marionette.set_context("chrome")
    marionette.timeout.script = patience
    return marionette


def run_script(marionette, script, **args):
    """Run the body of an async function that sees `Zotero`, `ZoteroPane`, `window`, `document` and `args`."""
    result = marionette.execute_async_script(_RUN % script, script_args=[args], sandbox="system")
    if "error" in result:
        raise RuntimeError(result["error"])
    return json.loads(result["value"])


class RealZotero:
    """Keeps its profile, data and log in `folder`, and never sees the user's own. Use it in a `with` block.

    `addons` maps add-on ids to .xpi files or source folders.
    """

    def __init__(self, folder, binary=None, prefs=None, addons=None, port=None, marionette_port=None):
        self.folder, self.binary = Path(folder), binary or find_zotero()
        self.profile, self.data = self.folder / "profile", self.folder / "data"
        self.port, self.marionette_port = port or _free_port(), marionette_port or _free_port()
        self.prefs, self.addons = PREFS | (prefs or {}), addons or {}
        self.process = self.marionette = None
        self.library = RealLibrary(self)

    def __enter__(self):
        self.open()
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def settings(self):
        return ZoteroSettings(address=self.address)

    def run(self, script, **args):
        return run_script(self.marionette, script, **args)

    def add_group(self, group, name, editable=True):
        script = """
        const group = new Zotero.Group();
        Object.assign(group, { id: args.group, name: args.name, description: "", version: 1 });
        Object.assign(group, { editable: args.editable, filesEditable: args.editable });
        await group.saveTx();
        """
        self.run(script, group=group, name=name, editable=editable)
        return RealLibrary(self, group)

    def grant_key(self):
        return WRITE_KEY

    def set_answer(self, answer):
        """Answer the permission dialog from now on, without showing it: "always", "once" or "deny"."""
        script = """
        Zotero.Server.LocalAPI._resetAuthorizeRateLimit();
        Zotero.Server.LocalAPI._promptForAuthorization = async () => args;
        """
        self.run(script, allow=answer != "deny", remember=answer == "always")

    def set_local_api_on(self, on):
        self.run("Zotero.Prefs.set('httpServer.localAPI.enabled', args.on)", on=on)

    # Set as on the stand-in.
    answer = property(fset=set_answer)
    local_api_on = property(fset=set_local_api_on)

    def reset(self):
        """An empty library and no groups, which is quicker than a new start."""
        self.local_api_on = True
        self.run("for (const group of Zotero.Groups.getAll()) await group.eraseTx()")
        self.library.clear()

    def screenshot(self, path):
        Path(path).write_bytes(self.marionette.screenshot(format="binary"))

    def open(self):
        self._write_profile()
        command = [self.binary, "--profile", self.profile, "--datadir", self.data, "--no-remote"]
        command += ["--marionette", "--remote-allow-system-access"]
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            command.append("--headless")
        # On quitting, Zotero deletes its temporary folder, which would otherwise be that of every other Zotero too.
        env = os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(self.folder / "tmp"))
        with (self.folder / "zotero.log").open("ab") as log:
            self.process = psutil.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            self._wait_for_marionette()
            self.marionette = open_marionette(self.marionette_port)
            self.run("await Zotero.uiReadyPromise; await Zotero.Libraries.userLibrary.waitForDataLoad('item')")
            self.version = int(self.run("return Zotero.version").partition(".")[0])
        except BaseException:
            self.close()
            raise

    def close(self):
        """Quit cleanly, which empties the database's log, and end whatever of it is left."""
        if self.process is None:
            return
        family = [self.process, *self.process.children(recursive=True)] if self.process.poll() is None else []
        try:
            if self.marionette and family:
                self.marionette._send_message("Marionette:Quit", {"flags": ["eForceQuit"]})
                self.process.wait(30)
        finally:
            if self.marionette:
                self.marionette.delete_session(send_request=False)
            for process in psutil.wait_procs(family, timeout=1)[1]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process = self.marionette = None

    def _wait_for_marionette(self):
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.marionette_port)) == 0:
                    return
            time.sleep(0.2)
        raise RuntimeError(f"Zotero did not start. See {self.folder / 'zotero.log'}.")

    def _write_profile(self):
        extensions = self.profile / "extensions"
        extensions.mkdir(parents=True, exist_ok=True)
        self.data.mkdir(exist_ok=True)
        (self.folder / "tmp").mkdir(exist_ok=True)
        prefs = self.prefs | {"marionette.port": self.marionette_port, "extensions.zotero.httpServer.port": self.port}
        prefs["extensions.zotero.dataDir"] = str(self.data)
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in prefs.items())
        (self.profile / "user.js").write_text("".join(lines))
        if not (keys := self.profile / "localAPIKeys.json").exists():
            keys.write_text(json.dumps({"keys": [{"key": WRITE_KEY, "appName": "tests", "remember": True}]}))
        application = {"id": _READY_ID, "update_url": "https://zotopics.invalid/", "strict_max_version": "*"}
        manifest = {"manifest_version": 2, "name": "Ready", "version": "1", "applications": {"zotero": application}}
        with zipfile.ZipFile(extensions / f"{_READY_ID}.xpi", "w") as addon:
            addon.writestr("manifest.json", json.dumps(manifest))
            addon.writestr("bootstrap.js", _READY_SCRIPT)
        for name, path in self.addons.items():
            if Path(path).is_dir():
                (extensions / name).write_text(str(Path(path).resolve()))
            else:
                shutil.copyfile(path, extensions / f"{name}.xpi")
