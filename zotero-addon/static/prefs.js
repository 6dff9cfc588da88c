pref("extensions.zotopics.engine", "");
pref("extensions.zotopics.enginePath", "");
pref("extensions.zotopics.finished", false);
pref("extensions.zotopics.welcomed", false);
pref("extensions.zotopics.packages", "");
