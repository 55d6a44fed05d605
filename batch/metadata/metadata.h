/* The metadata that a result takes over from its input.
 *
 * Only what is known to be safe is kept. A preview would show what a filter has removed, and a
 * position would point at the wrong place, so those go without a word. Whatever else is left out is
 * named, as it may be someone's work. Nothing is added. */
#pragma once

#include "batch/formats/cursor.h"

/* Each member may be NULL. */
typedef struct
{
  GBytes *exif; /* from its TIFF header on */
  GBytes *xmp;  /* one packet; in an input, perhaps several in a row */
  GBytes *iptc;
  GBytes *resources; /* Photoshop's; in an input, they may hold the three above */
  char *comment;
  GPtrArray *png_texts; /* of string arrays: key and text, and for iTXt language and its key */
  GBytes *png_chunks;   /* each with its length and name */
  GPtrArray *left_out;
} SfMetadata;

void sf_metadata_clear (SfMetadata *metadata);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfMetadata, sf_metadata_clear)

/* How a result lies to its input. */
typedef struct
{
  int width;
  int height;
  gboolean keeps_positions; /* each pixel is where it was stored */
} SfGeometry;

/* What may go into an upright result. */
SfMetadata sf_metadata_for_result (const SfMetadata *input, SfGeometry geometry);

/* Adds the name of a part to a list, which is made if it is NULL, unless it is there already. */
void sf_leave_out (GPtrArray **list, const char *part);
void sf_leave_all_out (GPtrArray **list, const GPtrArray *parts);

/* Whether a file of a picture may lie in there, as it is or encoded as text. */
gboolean sf_holds_picture (SfCursor bytes);

/* Bytes of an unknown meaning are kept only up to this many, which no picture fits into. */
#define SF_HARMLESS_SIZE 256

/* The fields that are known not to last. A table ends with a NULL pattern. */
typedef struct
{
  const char *pattern;  /* a regular expression for the field's name */
  gboolean is_position; /* it stays true as long as the pixels keep their places */
  const char *part;     /* untranslated; NULL if it goes without a word */
} SfFieldRule;

/* Whether a rule removes the field. Its part is then named in the result. */
gboolean sf_rules_remove (const SfFieldRule *rules, const char *field, SfGeometry geometry,
                          SfMetadata *result);

/* Each of these sets one member of the result, from that of an input. */
void sf_exif_screen (GBytes *exif, SfGeometry geometry, SfMetadata *result);
void sf_xmp_screen (GBytes *xmp, SfGeometry geometry, SfMetadata *result);
void sf_iptc_screen (GBytes *iptc, SfMetadata *result);

/* The same, and gives `found` the Exif, XMP and IPTC among the resources that it lacks so far. */
void sf_resources_screen (GBytes *resources, SfMetadata *found, SfMetadata *result);

/* The data of one of Photoshop's resources; empty if it is missing. */
SfCursor sf_resources_find (SfCursor resources, guint id);

/* The resources with other data for one of them, or without it if that is empty. */
GBytes *sf_resources_replace (SfCursor resources, guint replaced, SfCursor replacement);

/* Photoshop's resources with the IPTC among them, which is how JPEG and PNG hold that. Or NULL. */
GBytes *sf_resources_with_iptc (const SfMetadata *metadata);

/* Exif may be NULL here. The orientation is from 1 to 8, or 0 if there is none. */
int sf_exif_orientation (GBytes *exif);
gboolean sf_exif_says_adobe_rgb (GBytes *exif);

/* The entries of a TIFF file's first directory, of 12 bytes each. */
SfCursor sf_exif_first_directory (SfCursor file);

/* Divides a packet as Adobe's "XMP Specification Part 3" does for JPEG: into one of at most `limit`
 * bytes, and an extension that this names by its MD5 digest. */
void sf_xmp_divide (GBytes *xmp, gsize limit, GBytes **standard, GBytes **extension);
