// The files that are open, and their history.
//
// An edit is any change to a document's `text`. workspace_commit makes one undo step of all the changes since the last
// commit, so a drag is one step however many frames it takes.
#pragma once

#include <brisance/authoring.h>

#include <glib.h>

#define STOCK_PREFIX "stock:"

// Where a stock file is taken to be until it is saved. No such folder exists.
#define UNTITLED_FOLDER "/brisance-untitled"

// A set of the interned strings that name a list's lines or an effect's sections.
typedef GHashTable id_set;

typedef struct document {
  char *path; // absolute
  brs_asset_kind kind;
  GString *text;
  GString *committed; // the text at the last commit
  GString *seen;      // the text at the last workspace_take_changes
  GString *saved;     // as last read or written; for a copy of a stock file, as it started
  GString *conflict;  // what the disk has now, if it changed under unsaved edits; else null
  bool on_disk;
  bool deleted;           // it was on disk, and has gone
  id_set *muted, *soloed; // these change the preview alone,
  GHashTable *trials;     // as do these values of its inputs: doubles, by id
} document;

typedef struct workspace {
  GPtrArray *documents;
  brs_assets *assets; // sees the documents as they stand, to resolve inheritance; nothing is loaded into it
  GArray *steps;
  int steps_done;
  bool touched; // set it when the preview would differ though no text does
} workspace;

workspace *workspace_create(void);
void workspace_destroy(workspace *work);

document *workspace_find(const workspace *work, const char *path);

// For a brs_file_reader: an open document's text, until its next edit.
bool workspace_serve(const workspace *work, const char *path, brs_bytes *contents);

// An open document's text, a "stock:" file or the disk's. Null if there is none.
GString *workspace_read(const workspace *work, const char *path);

GString *workspace_read_portable(const workspace *work, const char *path); // a stock one names its pictures as stock

// Both return the document that is open under `path`, if there is one.
document *workspace_open(workspace *work, const char *path, brs_asset_kind kind, GError **error);
document *workspace_start(workspace *work, const char *path, brs_asset_kind kind, const char *text);

// Starts a copy of a built-in file, such as "stock:effects/flak.ini", in `folder`; with a null folder, an untitled one.
document *workspace_copy_stock(workspace *work, const char *stock_path, brs_asset_kind kind, const char *folder);

void workspace_close(workspace *work, document *doc);

bool document_is_text(const document *doc);
bool document_is_dirty(const document *doc);
bool document_is_untitled(const document *doc);
const char *document_name(const document *doc);
char *document_folder(const document *doc);
document *workspace_first_dirty(const workspace *work);

// Whether anything has changed since the last call.
bool workspace_take_changes(workspace *work);

// ---- History

// Edits to a file that is not 8-bit text, such as UTF-16, could only damage it, and are dropped.
void workspace_commit(workspace *work);
void workspace_replace(workspace *work, document *doc, const GString *text); // in a step of its own
void workspace_rollback(workspace *work);                                    // to the last commit

bool workspace_can_undo(const workspace *work);
bool workspace_can_redo(const workspace *work);

// Each returns the document that changed, or null.
document *workspace_undo(workspace *work);
document *workspace_redo(workspace *work);

// ---- Sets

id_set *id_set_create(void);
void id_set_put(id_set *set, const char *id, bool member);
bool id_set_has(id_set *set, const char *id);
int id_set_size(id_set *set);
void id_set_only(id_set *set, const char *id); // null empties it

// Whether mute and solo leave this event or section out of the preview.
bool document_silences(const document *doc, const char *id);

// ---- Text

GString *text_copy(const GString *text);
void text_assign(GString *text, const GString *source);
void text_free(GString *text); // takes null

// Far above the size of any that the library takes.
#define MAX_SCRIPT_BYTES (32L << 20)
#define MAX_PICTURE_BYTES (256L << 20)

// A "stock:" file or the disk's; null if there is none.
GString *text_read_file(const char *path, long max_bytes, GError **error);
