"""What a user does in a real Zotero, under the same names as on the stand-in's `Library`."""

from tests.zotero.standin.library import LONG_AGO, tag_list

_PRELUDE = """
const libraryID = args.group ? Zotero.Groups.getLibraryIDFromGroupID(args.group) : Zotero.Libraries.userLibraryID;
await Zotero.Libraries.get(libraryID).waitForDataLoad("item");
const get = key => Zotero.Items.getByLibraryAndKey(libraryID, key);
const item = args.key && get(args.key);
const collection = args.collection && Zotero.Collections.getByLibraryAndKey(libraryID, args.collection);
const create = async (object, json) => {
  object.libraryID = libraryID;
  object.fromJSON(json, { strict: true });  // strict leaves Extra as it is
  await object.saveTx({ skipSelect: true });
  return object.key;
};
"""


class RealLibrary:
    def __init__(self, zotero, group=None):
        self.zotero, self.group = zotero, group

    def _run(self, script, **args):
        return self.zotero.run(_PRELUDE + script, group=self.group, **args)

    def clear(self):
        self._run("""
        await Zotero.Items.erase(await Zotero.Items.getAll(libraryID, true, true, true));
        for (const [plural, table] of [[Zotero.Collections, "collections"], [Zotero.Searches, "savedSearches"]]) {
          const keys = await Zotero.DB.columnQueryAsync(`SELECT key FROM ${table} WHERE libraryID=?`, libraryID);
          for (const key of keys) await (plural.getByLibraryAndKey(libraryID, key) || null)?.eraseTx();
        }
        """)

    def item(self, key):
        return self._run("return item.toJSON()", key=key)

    def tags(self, key):
        return {tag["tag"]: tag.get("type") == 1 for tag in self.item(key)["tags"]}

    def add(self, title="", **fields):
        data = {"itemType": "journalArticle", "dateAdded": LONG_AGO, "dateModified": LONG_AGO} | fields
        data |= {"tags": tag_list(fields.get("tags", ()))} | ({"title": title} if title else {})
        return self._run("return create(new Zotero.Item(), args.data)", data=data)

    def add_note(self, parent, html):
        return self.add(itemType="note", note=html, parentItem=parent or False)

    def attach(self, parent, path, title="PDF", linked=False, text=None):
        script = """
        const options = { file: args.path, title: args.title, contentType: "application/pdf", libraryID };
        if (item) options.parentItemID = item.id;
        const file = await Zotero.Attachments[args.linked ? "linkFromFile" : "importFromFile"](options);
        if (args.text !== null) {
          const pages = { content: args.text, indexedPages: 1, totalPages: 1 };
          await Zotero.Fulltext.setItemContent(libraryID, file.key, pages, 1);
          const index = Zotero.Fulltext.indexSyncedContent ? "indexSyncedContent" : "indexFromProcessorCache";
          await Zotero.Fulltext[index](file.id);
        }
        return file.key;
        """
        return self._run(script, key=parent, path=str(path), title=title, linked=linked, text=text)

    def annotate(self, attachment, text, comment=""):
        script = """
        const position = { pageIndex: 0, rects: [[1, 1, 2, 2]] }, key = Zotero.DataObjectUtilities.generateKey();
        const json = { key, type: "highlight", text: args.text, comment: args.comment, position, color: "#ffd400" };
        return (await Zotero.Annotations.saveFromJSON(item, { ...json, sortIndex: "00000|000000|00000" })).key;
        """
        return self._run(script, key=attachment, text=text, comment=comment)

    def edit(self, key, **fields):
        script = """
        const { itemType, ...fields } = args.fields;
        if (itemType) item.setType(Zotero.ItemTypes.getID(itemType));
        item.fromJSON({ ...item.toJSON(), ...fields }, { strict: true });
        await item.saveTx();
        """
        self._run(script, key=key, fields=fields | ({"tags": tag_list(fields["tags"])} if "tags" in fields else {}))

    def trash(self, key):
        self._run("await Zotero.Items.trashTx(item.id)", key=key)

    def restore(self, key):
        self._run("item.deleted = false; await item.saveTx()", key=key)

    def erase(self, key):
        self._run("await item.eraseTx()", key=key)

    def duplicate(self, key):
        script = "const copy = item.clone(null, { includeCollections: true }); await copy.saveTx(); return copy.key"
        return self._run(script, key=key)

    def copy_to(self, key, group):
        script = """
        const copy = item.clone(Zotero.Groups.getLibraryIDFromGroupID(args.target));
        await copy.saveTx({ skipSelect: true });
        await Zotero.DB.executeTransaction(() => copy.addLinkedItem(item));
        return copy.key;
        """
        return self._run(script, key=key, target=group.group)

    def relate(self, key, other):
        script = """
        for (const [one, two] of [[item, get(args.other)], [get(args.other), item]]) {
          one.addRelatedItem(two);
          await one.saveTx({ skipDateModifiedUpdate: true });
        }
        """
        self._run(script, key=key, other=other)

    def merge(self, key, *duplicates):
        self._run("await Zotero.Items.merge(item, args.others.map(get))", key=key, others=duplicates)

    def add_tag(self, key, name, automatic=False):
        self._run("item.addTag(args.name, args.type); await item.saveTx()", key=key, name=name, type=int(automatic))

    def remove_tag(self, key, name):
        self._run("item.removeTag(args.name); await item.saveTx()", key=key, name=name)

    def rename_tag(self, old, new):
        self._run("await Zotero.Tags.rename(libraryID, args.old, args.new)", old=old, new=new)

    def delete_tag(self, name):
        self._run("await Zotero.Tags.removeFromLibrary(libraryID, [Zotero.Tags.getID(args.name)])", name=name)

    def delete_automatic_tags(self):
        self._run("await Zotero.Tags.removeAutomaticFromLibrary(libraryID)")

    def add_collection(self, name, parent=None):
        data = {"name": name, "parentCollection": parent or False}
        return self._run("return create(new Zotero.Collection(), args.data)", data=data)

    def rename_collection(self, key, name):
        self._run("collection.name = args.name; await collection.saveTx()", collection=key, name=name)

    def trash_collection(self, key):
        self._run("collection.deleted = true; await collection.saveTx()", collection=key)

    def erase_collection(self, key):
        self._run("await collection.eraseTx()", collection=key)

    def file(self, key, collection):
        script = "await Zotero.DB.executeTransaction(() => collection.addItems([item.id]))"
        self._run(script, key=key, collection=collection)

    def unfile(self, key, collection):
        script = "await Zotero.DB.executeTransaction(() => collection.removeItems([item.id]))"
        self._run(script, key=key, collection=collection)

    def add_search(self, name, tag):
        data = {"name": name, "conditions": [{"condition": "tag", "operator": "is", "value": tag}]}
        return self._run("return create(new Zotero.Search(), args.data)", data=data)
