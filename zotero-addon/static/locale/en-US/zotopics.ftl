## Menus, tab, column and section

zotopics-menu-set-up =
    .label = Set Up Topics…
zotopics-menu-refresh =
    .label = Refresh Topics
zotopics-menu-open =
    .label = Open Topics
zotopics-menu-show-tags =
    .label = Show Topic Tags
zotopics-menu-undo =
    .label = Undo Last Run…
zotopics-menu-suggest-items =
    .label = Suggest Items
zotopics-menu-suggest-subcollections =
    .label = Suggest Subcollections
zotopics-section =
    .label = Topics
zotopics-section-button =
    .tooltiptext = Topics
zotopics-tab = Topics
zotopics-column = Topic

## Buttons that several screens have

zotopics-cancel = Cancel
zotopics-close = Close
zotopics-undo = Undo
zotopics-remove = Remove
zotopics-browse = Browse…
zotopics-go-to-set-up = Set Up Topics…
zotopics-go-to-tab = Open Topics

## Set up

zotopics-offer-title = Find the topics in your library
zotopics-offer-lead = zotopics sorts your papers into topics, tags each new one as you save it, and suggests which of your collections it belongs in.
zotopics-offer-download = It downloads about 350 MB, once
zotopics-offer-download-more = Python and its installer uv from github.com, packages from the Python Package Index, and a small language model from huggingface.co. They take about 1 GB on this computer.
zotopics-offer-folder = It installs from a folder
zotopics-offer-folder-more = The packages come from { $folder }. The installer uv and a small language model are downloaded only if this computer lacks them.
zotopics-offer-api = It turns on Zotero’s local API
zotopics-offer-api-more = That lets programs on this computer read your library. It is how zotopics reads your papers.
zotopics-offer-private = Your papers stay on this computer
zotopics-offer-private-more = No title, note or PDF is sent anywhere, and there is no account.
zotopics-offer-safe = Nothing changes until you agree
zotopics-offer-safe-more = You see the topics before any tag is added, and everything can be undone.
zotopics-offer-time = This takes a few minutes.
zotopics-set-up = Set up
zotopics-other-engines = I have already installed zotopics myself
zotopics-other-program = Use the zotopics program at this path:
zotopics-other-program-use = Use
zotopics-other-running = Or, if Zotero came as a Flatpak or Snap, run “zotopics serve” and give its home folder:
zotopics-other-running-use = Connect
zotopics-whole-path = Give the whole path, from the top of the disk, or press Browse.
zotopics-pick-program = Choose the zotopics program
zotopics-pick-folder = Choose the home folder of zotopics
zotopics-pick-bib = Choose a .bib file
zotopics-pick-decisions = Choose a file of decisions
zotopics-setting-up = Setting up
zotopics-setting-up-lead = You can go on using Zotero meanwhile.
zotopics-step-installer = Getting the installer
zotopics-step-engine = Installing the engine that finds topics
zotopics-step-check = Checking that it works
zotopics-step-start = Starting it
zotopics-step-library = Finding the topics in your library
zotopics-downloading = Downloading { $name }
zotopics-downloaded-megabytes = { $done } of { $total } MB downloaded
zotopics-topics-ready = Your topics are ready
zotopics-starting = Starting zotopics
zotopics-updating = Updating zotopics
zotopics-set-up-failed = Set up did not finish
zotopics-stopped = zotopics is not running
zotopics-library-unharmed = Your library is not affected.
zotopics-retry = Retry
zotopics-start-over = Back to Set up
zotopics-details = Technical details
zotopics-copy-details = Copy details
zotopics-engine-new = zotopics has not been set up yet.
zotopics-engine-working = zotopics is getting ready…
zotopics-engine-failed = zotopics is not running.

## What can go wrong, and what to do about it

zotopics-unexpected = Something went wrong in zotopics.
zotopics-unexpected-remedy = Try again. If it keeps happening, restart Zotero.
zotopics-offline-remedy = Check your internet connection, then press Retry. A firewall at work or university may be blocking it.
zotopics-disk-remedy = Make sure that about 1 GB of disk space is free, then press Retry.
zotopics-disk-full = The disk is full.
zotopics-no-uv-for-system = There is no installer for this kind of computer or this edition of Zotero.
zotopics-no-uv-for-system-remedy = zotopics needs a 64-bit computer and the 64-bit edition of Zotero.
zotopics-uv-download = The installer could not be downloaded from github.com.
zotopics-uv-checksum = The installer that was downloaded is not the official one, so it was not run.
zotopics-uv-checksum-remedy = If this network has a sign-in page, sign in first. Then press Retry.
zotopics-uv-unpack = The installer could not be unpacked.
zotopics-engine-download = The engine could not be downloaded.
zotopics-packages-lacking = The engine could not be installed from { $folder }.
zotopics-packages-lacking-remedy = Check that the folder has all the packages, and that Python 3.11 to 3.13 is installed. Then press Retry.
zotopics-install-failed = The engine could not be installed.
zotopics-check-failed = The engine was installed, but it does not run on this computer.
zotopics-check-failed-windows = Install the “Visual C++ Redistributable” from microsoft.com, then press Retry.
zotopics-no-program = { $path } could not be run.
zotopics-no-program-remedy = If it was moved or removed, go back to Set up.
zotopics-start-failed = The engine did not start.
zotopics-none-running = No zotopics is running with the home folder { $folder }.
zotopics-none-running-remedy = Start it with “zotopics serve”, or for good with “zotopics autostart on”. Zotero then connects by itself.
zotopics-keeps-stopping = The engine stopped several times in a row.
zotopics-keeps-stopping-remedy = Press Retry to start it again. If it keeps stopping, close other programs to free some memory.
zotopics-unreachable = The engine of zotopics is not answering.
zotopics-unreachable-remedy = Try again in a moment. Tools → Open Topics shows how it is doing.
zotopics-no-server = Zotero is not open to other programs on this computer.
zotopics-no-server-remedy = This happens when a second Zotero is running. Close the other one, then restart this one.
zotopics-library-off = zotopics does not read this library.
zotopics-library-off-remedy = You can turn it on in Zotero’s settings, under zotopics.

## What the menus report

zotopics-refreshing = Refreshing topics
zotopics-refreshed = Topics refreshed
zotopics-same-topics = The topics are the same as before.
zotopics-more-changes =
    { $count ->
        [one] And one more change.
       *[other] And { $count } more changes.
    }
zotopics-placed =
    { $count ->
        [0] There was no item to look at.
        [one] One item was looked at again.
       *[other] { $count } items were looked at again.
    }
zotopics-tags-added =
    { $count ->
        [one] One tag added.
       *[other] { $count } tags added.
    }
zotopics-tags-removed =
    { $count ->
        [one] One tag removed.
       *[other] { $count } tags removed.
    }
zotopics-same-tags = No tag needed changing.
zotopics-tags-waiting =
    { $count ->
        [one] One item waits, so that Edit → Undo keeps working for your own changes to it.
       *[other] { $count } items wait, so that Edit → Undo keeps working for your own changes to them.
    }
zotopics-items-missing = { $count } items have gone from the library at once. They keep their topics until you confirm that.
zotopics-not-agreed = No tags are added until you have agreed to the preview.
zotopics-undone-stay-off = What you undid stays undone until you add the tags again.
zotopics-see-preview = See Preview
zotopics-see-status = See Status
zotopics-paused = Topic tagging is paused.
zotopics-choose-how = Choose How to Go On
zotopics-no-run = There is nothing to undo.
zotopics-undo-question = Undo the last run?
zotopics-undo-run = { $summary } in { $library }, { $when }.
zotopics-undo-spares = What you have changed yourself since then stays as it is.
zotopics-undoing = Undoing the last run
zotopics-undone = The run is undone

## The item pane

zotopics-no-topic = No topic. { $why }
zotopics-no-tag = No tag: the fit is not clear enough. Pin a topic to give it one.
zotopics-gets-tag = Its tag is { $tag }
zotopics-gets-no-tag = In this topic, but not clearly enough for a tag. Pin it to give it one.
zotopics-is-near = Not in this topic, but near it
zotopics-is-barred = You removed this topic
zotopics-strength = Strength: { $percent }%
zotopics-open-topic = Open { $topic }
zotopics-pin = Pin { $topic } to this item
zotopics-unpin = Unpin { $topic }
zotopics-bar = Remove { $topic } from this item
zotopics-unbar = Allow { $topic } again
zotopics-suggested-collections = Suggested collections
zotopics-level =
    { $level ->
        [strong] Strong
        [medium] Medium
       *[low] Low
    }
zotopics-accept = Accept
zotopics-reject = Reject
zotopics-similar-items = Similar items
zotopics-more-like-this = More like this
zotopics-text-status =
    { $status ->
        [title-only] Based on the title only. An abstract or a PDF would help.
        [abstract] Based on the title and abstract.
        [full-text] Based on the full text.
        [scanned] The PDF is a scan with no text, so it was not read.
        [garbled] The PDF’s text is garbled, so it was not used.
        [encrypted] The PDF needs a password, so it was not read.
        [missing] The attached file is not on this computer, so it was not read.
       *[failed] The attached file could not be read.
    }

## Settings

zotopics-tags = Tags
zotopics-automatic = Tag new and changed items automatically
zotopics-prefix = Topic tags begin with:
zotopics-change-prefix = Change
zotopics-prefix-hint = For example “{ $prefix }Coral reefs”. Changing this renames the tags that zotopics has added.
zotopics-libraries = Libraries
zotopics-libraries-hint = Everyone in a group sees its tags, so each library gets its own preview before any are added.
zotopics-leave-out = Collections to Leave Out
zotopics-leave-out-hint = zotopics ignores the items in the collections that you tick.
zotopics-no-collections = There are no collections yet.
zotopics-bib-files = .bib Files
zotopics-bib-files-hint = These are read together with your libraries, and never changed.
zotopics-add-file = Add File…
zotopics-forget-file = Stop Reading
zotopics-forget-file-named = Stop reading { $path }
zotopics-forget-question = Stop reading { $name }?
zotopics-forget-more = Its items leave the topics. Nothing in it is changed, so the tags that it has stay.
zotopics-reading = Reading
zotopics-read = Done reading
zotopics-items-in-all =
    { $count ->
        [one] zotopics now knows one item.
       *[other] zotopics now knows { $count } items.
    }
zotopics-model = Model
zotopics-model-hint = Another model is downloaded once and reads every item again. Your topics and corrections carry over.
zotopics-model-automatic = Chosen by the language of the library
zotopics-model-english = English (23 MB)
zotopics-model-multilingual = Many languages (130 MB, slower)
zotopics-model-none = None: compare items by their words alone
zotopics-attachments = Full Text
zotopics-full-text = Read PDFs and other attachments too, in the background
zotopics-decisions = Decisions
zotopics-decisions-hint = Brings back your topic names and other decisions from the file that Remove Engine and Data saved.
zotopics-import-decisions = Import Decisions…
zotopics-importing = Importing decisions
zotopics-imported = Your decisions are imported
zotopics-import-lacking =
    { $count ->
        [one] One item that the file names is not in this library.
       *[other] { $count } items that the file names are not in this library.
    }
zotopics-removal = Removal
zotopics-removing = Removing
zotopics-remove-tags = Remove All Topic Tags…
zotopics-remove-tags-hint = Takes off every tag that zotopics has added, and adds none until you agree again. Your own tags stay.
zotopics-remove-tags-question = Remove all topic tags?
zotopics-tags-gone = The topic tags are removed
zotopics-remove-engine = Remove Engine and Data…
zotopics-remove-engine-hint = Frees the disk space. Your library stays as it is, topic tags included.
zotopics-remove-engine-question = Remove the engine and its data?
zotopics-remove-engine-more = Your decisions, such as renamed topics, are saved to a file first. Past runs can then no longer be undone, so if you want the topic tags gone, remove them before this.
zotopics-remove-engine-only = The engine is not running, so your decisions cannot be saved to a file. Only the engine is removed, and the data is kept.
zotopics-engine-and-data-gone = The engine and its data are removed
zotopics-engine-gone = The engine is removed, and the data is kept
zotopics-decisions-saved = Your decisions are saved in { $path }
zotopics-show-file = Show File
