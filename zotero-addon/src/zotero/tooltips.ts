/** The tab's page lives in another process, and Gecko hands its `title`s to a listener that Zotero's window lacks. */

import type { Undo } from "./addon";

type Tooltip = HTMLElement & {
  label: string;
  openPopupAtScreen(x: number, y: number, isContextMenu: boolean): void;
  hidePopup(): void;
};

export function showTooltips(window: _ZoteroTypes.MainWindow): Undo {
  const { nsIInterfaceRequestor, nsIAppWindow } = Components.interfaces;
  const frame = window.docShell!.treeOwner.QueryInterface!(nsIInterfaceRequestor).getInterface(nsIAppWindow) as {
    XULBrowserWindow: object | null;
  };
  if (frame.XULBrowserWindow) return () => {}; // another add-on's
  const tooltip = window.document.createXULElement("tooltip") as unknown as Tooltip;
  tooltip.id = "zotopics-tooltip";
  window.document.documentElement!.append(tooltip);
  frame.XULBrowserWindow = {
    QueryInterface: ChromeUtils.generateQI(["nsIXULBrowserWindow"]),
    setOverLink() {},
    showTooltip(x: number, y: number, text: string) {
      tooltip.label = text;
      tooltip.openPopupAtScreen(x / window.devicePixelRatio, y / window.devicePixelRatio, false);
    },
    hideTooltip: () => tooltip.hidePopup(),
  };
  return () => {
    frame.XULBrowserWindow = null;
    tooltip.remove();
  };
}
