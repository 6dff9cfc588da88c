"""Someone at a real Zotero with the add-on: they press what is on the screen, and look at what happens."""

import os
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

ADDON = Path(__file__).resolve().parents[2] / "zotero-addon"
PATIENCE_SECONDS = 120

_MANAGER = 'const { AddonManager } = ChromeUtils.importESModule("resource://gre/modules/AddonManager.sys.mjs");\n'
_WINDOW = "const doc = args.settings ? Services.wm.getMostRecentWindow('zotero:pref')?.document : document;\n"
# The tab's page lives in another process, which only a frame script reaches.
_IN_PAGE = """
const { messageManager } = document.querySelector(".zotopics-pages") ?? {};
if (!messageManager) return null;
const name = `answer ${Math.random()}`;
const answer = new Promise(resolve => messageManager.addMessageListener(name, ({ data }) => resolve(data)));
const look = `((document, text) => ${args.expression})(content.document, ${JSON.stringify(args.text)})`;
const script = `sendAsyncMessage("${name}", ${look})`;
messageManager.loadFrameScript(`data:text/javascript,${encodeURIComponent(script)}`, false);
return Promise.race([answer, Zotero.Promise.delay(2000).then(() => null)]);
"""
_CHOOSE = """
const menu = document.getElementById(args.menu);
if (args.build) await ZoteroPane[args.build]();
const shown = new Promise(resolve => menu.addEventListener("popupshown", resolve, { once: true }));
menu.openPopup();
await shown;
await document.l10n.translateFragment(menu).catch(() => {});
const entry = [...menu.children].find(each => !each.hidden && each.getAttribute("label") === args.label);
entry ? menu.activateItem(entry) : menu.hidePopup();
await Zotero.Promise.delay(100);
return !!entry;
"""
_COMMAND_TAGS = """
ZoteroPane.tagSelector.contextTag = { name: args.tag };
window.setTimeout(() => document.querySelector(`[oncommand*="${args.entry}("]`).doCommand(), 200);
"""
_MENUS = {
    "Tools": ("menu_ToolsPopup", None),
    "item": ("zotero-itemmenu", "buildItemContextMenu"),
    "collection": ("zotero-collectionmenu", "buildCollectionContextMenu"),
}


def build(folder, *options):
    command = [shutil.which("npm"), "run", "--silent", "build", "--", "--out", folder, *options]
    subprocess.run(command, cwd=ADDON, check=True, stdout=subprocess.DEVNULL)
    return next(Path(folder).glob("*.xpi"))


def clean_prefs():
    """As in a new profile. With ZOTOPICS_PACKAGES, a folder of wheels, Set up needs no network."""
    return {
        "extensions.zotero.httpServer.localAPI.enabled": False,
        "extensions.zotopics.packages": os.environ.get("ZOTOPICS_PACKAGES", ""),
    }


def until(find, what="", seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited in vain: {what() if callable(what) else what}"
        time.sleep(0.2)
    return found


class User:
    def __init__(self, zotero):
        self.zotero, self.run, self.library = zotero, zotero.run, zotero.library

    def install(self, xpi):
        script = "await (await AddonManager.getInstallForFile(Zotero.File.pathToFile(args.xpi))).install()"
        self.run(_MANAGER + script, xpi=str(xpi))

    def switch(self, on):
        script = "await (await AddonManager.getAddonByID('addon@zotopics.invalid'))[args.verb]()"
        self.run(_MANAGER + script, verb="enable" if on else "disable")

    def text(self, settings=False):
        """All that the add-on itself shows in the main window, or in the settings."""
        script = "return [...doc?.querySelectorAll('.zotopics') ?? []].map(each => each.textContent).join()"
        return self.run(_WINDOW + script, settings=settings)

    def sees(self, text, settings=False):
        until(lambda: text in self.text(settings), lambda: f"{text!r} in {self.text(settings)!r}")

    def press(self, label, within="", settings=False):
        script = """
        const all = [...doc?.querySelectorAll(`.zotopics ${args.within} :is(button, label)`) ?? []];
        const found = all.find(each => !each.disabled && [each.title, each.textContent].includes(args.label));
        found?.click();
        return !!found;
        """
        until(lambda: self.run(_WINDOW + script, label=label, within=within, settings=settings), label)

    def choose(self, menu, label):
        """False if the menu has no such entry."""
        return self.run(_CHOOSE, menu=_MENUS[menu][0], build=_MENUS[menu][1], label=label)

    def select(self, key):
        self.run("await ZoteroPane.selectItem(Zotero.Items.getIDFromLibraryAndKey(1, args.key))", key=key)

    def command_tags(self, entry, tag="", typed=None):
        """Chooses an entry of the tag selector's menus, and confirms its dialog."""
        from marionette_driver.errors import NoAlertPresentException  # slow, and only for a real Zotero

        self.run(_COMMAND_TAGS, entry=entry, tag=tag)
        dialog = self.zotero.marionette.switch_to_alert()

        def is_open():
            with suppress(NoAlertPresentException):
                return dialog.text

        until(is_open, entry)
        if typed:
            dialog.send_keys(typed)
        dialog.accept()

    def open_settings(self):
        self.run("Zotero.Utilities.Internal.openPreferences('zotopics-settings')")
        self.sees("Remove Engine and Data", settings=True)

    def in_page(self, expression, text=""):
        """The value of an expression that sees the page's `document`, and `text`."""
        return self.run(_IN_PAGE, expression=expression, text=text)

    def sees_in_page(self, text, seconds=PATIENCE_SECONDS):
        def shown():
            assert "Retry" not in (said := self.text()), said
            return self.in_page("document.body?.textContent.includes(text)", text)

        until(shown, text, seconds)

    def press_in_page(self, label):
        self.sees_in_page(label)
        self.in_page("[...document.querySelectorAll('button')].find(b => b.textContent === text).click() ?? 1", label)

    def tooltip_in_page(self, label):
        """What shows while the pointer rests on that button."""
        hover = """[0, 4].map((step) => {
          const { x, y } = [...document.querySelectorAll("button")].find(b => b.textContent === text)
            .getBoundingClientRect();
          return content.windowUtils.sendMouseEvent("mousemove", x + 9 + step, y + 9 + step, 0, 0, 0);
        })"""
        self.sees_in_page(label)
        self.in_page(hover, label)
        shown = "return [...document.querySelectorAll('tooltip')].find(each => each.state === 'open')?.label"
        return until(lambda: self.run(shown), "a tooltip", seconds=15)

    def will_pick(self, path):
        """Answers file dialogs from now on, since they are the system's and out of reach."""
        script = """
        const registrar = Components.manager.QueryInterface(Ci.nsIComponentRegistrar);
        const createInstance = () => ({
          QueryInterface: ChromeUtils.generateQI(["nsIFilePicker"]),
          init() {}, appendFilter() {}, appendFilters() {},
          open: (callback) => callback.done(0),
          file: Zotero.File.pathToFile(args.path),
        });
        registrar.registerFactory(Services.uuid.generateUUID(), "", "@mozilla.org/filepicker;1", { createInstance });
        """
        self.run(script, path=str(path))

    def tags(self):
        """By item key, for the items that have any."""
        script = """
        const items = (await Zotero.Items.getAll(1, true)).filter(item => item.getTags().length);
        return Object.fromEntries(items.map(item => [item.key, item.getTags().map(({ tag }) => tag)]));
        """
        return self.run(script)

    def dates_modified(self):
        script = "return (await Zotero.DB.queryAsync('SELECT key, dateModified d FROM items')).map(r => [r.key, r.d])"
        return dict(self.run(script))

    def daemon(self):
        """The process that the add-on started, or None."""
        for child in self.zotero.process.children(recursive=True):
            try:
                if "--attached" in child.cmdline():
                    return child
            except psutil.Error:
                continue
        return None
