/** The Topics tab: the daemon's pages as unprivileged web content, and until the engine is ready, its set-up. */

import { render } from "preact";
import type { Desk } from "../desk";
import type { Daemon } from "../engine/daemon";
import { t } from "../text";
import { SetUp } from "../views/set-up";
import { XHTML, type Undo } from "./addon";
import { showTooltips } from "./tooltips";

const TAB = "zotopics";

type Hooks = Record<string, Record<string, () => unknown>>;
type Tabs = _ZoteroTypes.Zotero_Tabs & { tabHooks: Hooks };
type Browser = HTMLElement & { fixupAndLoadURIString(url: string, options: object): void };

export class Tab {
  private shown: { setUp: HTMLElement; browser: Browser; daemon?: Daemon } | null = null;
  private page: string | undefined;
  private readonly undos: Undo[];

  constructor(
    private readonly window: _ZoteroTypes.MainWindow,
    private readonly desk: Desk,
  ) {
    const { tabs } = this;
    // Zotero cannot restore a tab of an unknown kind, and gives up on all later tabs at the attempt.
    const { getState } = tabs;
    const withoutOurs = () => getState.call(tabs).filter(({ type }: { type: string }) => type !== TAB);
    tabs.getState = withoutOurs;
    const hooks = { refocus: () => this.focus(), focusFirst: () => this.focus(), undoClose: () => this.reopen() };
    for (const [name, hook] of Object.entries(hooks)) (tabs.tabHooks[name] ??= {})[TAB] = hook;
    this.undos = [
      desk.engine.state.watch(() => this.update()),
      showTooltips(window),
      () => Object.keys(hooks).forEach((name) => delete tabs.tabHooks[name]?.[TAB]),
      () => void (tabs.getState === withoutOurs && (tabs.getState = getState)), // another add-on may have wrapped it
    ];
  }

  open(page?: string): void {
    if (this.shown) this.tabs.select(TAB);
    else this.add();
    if (page && this.shown) {
      this.page = page;
      this.shown.daemon = undefined;
    }
    this.update();
  }

  remove(): void {
    if (this.shown && !this.window.closed) this.tabs.close(TAB);
    this.undos.forEach((undo) => undo());
  }

  get isInFront(): boolean {
    return this.tabs.selectedID === TAB;
  }

  private get tabs(): Tabs {
    return this.window.Zotero_Tabs as Tabs;
  }

  private add(): void {
    const { document } = this.window;
    const setUp = document.createElementNS(XHTML, "div");
    setUp.className = "zotopics zotopics-tab";
    setUp.tabIndex = -1;
    const browser = document.createXULElement("browser") as unknown as Browser;
    const attributes = { type: "content", remote: "true", maychangeremoteness: "true", disableglobalhistory: "true" };
    for (const [name, value] of Object.entries(attributes)) browser.setAttribute(name, value);
    browser.className = "zotopics-pages";
    const onClose = () => {
      render(null, setUp);
      this.shown = null;
      this.page = undefined;
    };
    const { container } = this.tabs.add({ id: TAB, type: TAB, title: t("tab"), data: { icon: TAB }, onClose });
    container.append(setUp, browser);
    render(<SetUp desk={this.desk} />, setUp);
    this.shown = { setUp, browser };
    this.tabs.select(TAB);
  }

  private update(): void {
    const { shown } = this;
    const { state, connection, memory } = this.desk.engine;
    if (!shown) return;
    if (!memory.finished) this.page = "preview";
    const daemon = state.value.phase === "ready" ? connection?.daemon : undefined;
    shown.setUp.hidden = !!daemon;
    shown.browser.classList.toggle("zotopics-away", !daemon);
    if (!daemon || daemon === shown.daemon) return;
    shown.daemon = daemon;
    daemon.link(this.page).then((url) => {
      const triggeringPrincipal = Services.scriptSecurityManager.getSystemPrincipal();
      if (this.shown !== shown) return;
      shown.browser.fixupAndLoadURIString(url, { triggeringPrincipal });
      this.page = undefined;
      if (this.isInFront) this.focus();
    }, this.desk.notices.fail);
  }

  private focus(): void {
    const { setUp, browser } = this.shown ?? {};
    (setUp?.hidden ? browser : setUp)?.focus(); // not its button, which a stray Enter would then press
  }

  private async reopen(): Promise<boolean> {
    this.open();
    return true;
  }
}
