/** Everything that a page needs from the shell. */
export { call, Failure, type Arguments, type Result, type Schemas } from "./api";
export { confirm, Dialog } from "./dialog";
export { useActivity, type Job } from "./events";
export { ago, count, percent, themeColour } from "./format";
export { useAction, useQuery, type Query } from "./hooks";
export { arrowKeys, useShortcuts } from "./keys";
export { go, href, type Page, type PageProps } from "./router";
export { limitTo, ScopePicker, useScope } from "./scope";
export { Empty, Loaded, Notice, PageHeader, Problem, Working } from "./states";
export { toast, toastFailure } from "./toasts";
export { showInZotero } from "./zotero";
