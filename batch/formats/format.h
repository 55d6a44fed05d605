/* The one table of what each format can hold. docs/batch.md shows it to the user. */
#pragma once

#include "batch/formats/document.h"

typedef enum
{
  /* A picture that needs one of these is refused by a format that lacks it. */
  SF_HOLDS_FRAMES = 1 << 0,
  SF_HOLDS_PAGES = 1 << 1,
  SF_HOLDS_LAYERS = 1 << 2,
  SF_HOLDS_RANGE = 1 << 3, /* values below 0 and above 1 */
  SF_HOLDS_HDR = 1 << 4,   /* the curves PQ and HLG */
  SF_HOLDS_ALPHA = 1 << 5,
  SF_HOLDS_SOFT_ALPHA = 1 << 6,
  SF_HOLDS_HIDDEN_COLORS = 1 << 7, /* of transparent pixels */
  SF_HOLDS_EXACT = 1 << 8,         /* it can be lossless */
  SF_HOLDS_MANY_COLORS = 1 << 9,   /* more than 256 */

  /* A picture is converted for a format that lacks one of these. */
  SF_HOLDS_GRAY = 1 << 10,
  SF_HOLDS_PROFILE = 1 << 11,

  /* A result goes without those of these that its format lacks, and they are named. */
  SF_HOLDS_EXIF = 1 << 12, /* and XMP */
  SF_HOLDS_IPTC = 1 << 13,
  SF_HOLDS_COMMENT = 1 << 14,
  SF_HOLDS_LIGHT_LEVELS = 1 << 15,
  SF_HOLDS_PNG_CHUNKS = 1 << 16,
} SfHolds;

typedef enum
{
  SF_FORMAT_LOSSY = 1 << 0,    /* unless there is a reason to be lossless */
  SF_FORMAT_LINEAR = 1 << 1,   /* it stores linear light */
  SF_FORMAT_DOCUMENT = 1 << 2, /* it is drawn, and so cannot be written back as it was */
  SF_FORMAT_BILEVEL = 1 << 3,  /* only black and white, which GIMP loads as grey */
} SfFormatTraits;

struct SfFormat
{
  const char *name;       /* NULL for the formats that the table does not know */
  const char *extensions; /* with a space after each; the usual one first */
  const char *types;      /* media types, likewise */
  int bits;               /* of a sample, at most; see sf_page_bits() */
  int longest_side;       /* 0 for any */
  SfHolds holds;
  SfFormatTraits traits;

  /* GIMP does what has no function here. */
  SfReader *read;
  SfWriter *write;
  SfReader *inspect;    /* before GIMP loads it; without this, its parts are unknown */
  const char *loader;   /* GIMP's; if NULL, GIMP chooses */
  const char *exporter; /* likewise */
};

/* In the order in which they are suggested. It ends with the entry for unknown formats. */
extern const SfFormat sf_formats[];

/* By the end of a path. */
const SfFormat *sf_format_by_name (const char *path);

/* By what the file holds, where that shows. */
const SfFormat *sf_format_of_file (const char *path);

/* The usual one, without a dot. */
char *sf_format_extension (const SfFormat *format);

/* Maps a file into memory, and finds its format. It has no pages yet, and borrows `path`. */
SfDocument *sf_document_open (const char *path, GError **error);
