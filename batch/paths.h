/* Names of files, and what lies behind them. */
#pragma once

#include "batch/options.h"

/* What a file is, by whichever path or link it is reached. NULL if it is missing. */
char *sf_identity_of (const char *path);

/* Adds it to a set that owns its strings, unless the file is missing or `path` is NULL. */
void sf_add_identity (GHashTable *identities, const char *path);

gboolean sf_is_link (const char *path);
gboolean sf_is_same_file (const char *path, const char *other);

/* The media type that a file's first bytes show, whatever its name. */
char *sf_type_by_content (const char *path);

/* The one that its name claims. */
char *sf_type_by_name (const char *path);

/* A relative `name` under a folder; with another extension, unless that is NULL. */
char *sf_name_in (const char *folder, const char *name, const char *extension);

char *sf_name_without_extension (const char *path);

/* Puts a dash and `suffix` before the extension. */
char *sf_name_with_suffix (const char *path, const char *suffix);

/* Takes away a suffix that is a shape's name, such as "4x5". NULL if there is none. */
char *sf_name_without_shape (const char *path);

/* Whether a file has that text among its first bytes. */
gboolean sf_starts_with_mark (const char *path, const char *mark);

/* A contact sheet has this comment among its first bytes. */
#define SF_CONTACT_SHEET_MARK "Seamfield contact sheet"

gboolean sf_is_contact_sheet (const char *path);

/* The file of a mask that was given, for the input of a relative `name`. */
char *sf_mask_path (const SfOptions *options, const SfArgument *mask, const char *name);
