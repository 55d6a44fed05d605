/* The steps from an input to its staged results. Each runs on the thread of one lane. */
#pragma once

#include "batch/items.h"
#include "batch/services.h"

/* The work on one input. */
typedef struct
{
  const SfOptions *options;
  const SfGimpServices *gimp; /* or NULL */
  SfReading reading;
  SfJob job;
} SfLane;

/* read.c */

/* Adds the pages of an open document, upright. */
gboolean sf_document_read (SfDocument *document, const SfGimpServices *gimp, GError **error);

/* Opens and reads a file. */
SfDocument *sf_document_load (const char *path, SfReading reading, const SfGimpServices *gimp,
                              GError **error);

/* Makes the pixels of a mask's file, at the size of a page. */
gboolean sf_read_mask (SfLane *lane, const char *path, const SfPlane *page, SfPixmap *mask,
                       GError **error);

/* process.c: stages the result of each item, which all have one input. */
void sf_process_input (SfLane *lane, SfBatchItem *items, guint count);

/* filter.c */

/* What the shapes of one input share. It starts as zeros, but for the document. */
typedef struct
{
  const SfDocument *document;
  SfResizer resizer;
  gboolean is_analysed;
  gboolean lacks_detail; /* the last result has enlarged pixels that were read at a reduced size */
} SfFiltering;

/* The size of a shape's result for a source of that size. A side that is left open is 0. */
void sf_size_of_result (const SfOptions *options, guint shape, int width, int height,
                        double sides[2]);

/* Gives `result` the filtered pages, and the item its size, crop and warning, or its error. */
gboolean sf_filter_document (SfLane *lane, SfFiltering *filtering, SfBatchItem *item,
                             SfDocument *result);

/* frames.c: one map serves all frames, so it must be made from what any of them shows. */

/* Makes a multiple exposure, in which each pixel is that of the frame in which it stands out most.
 * `motion` covers what moves, and stays empty if that is nothing or the whole scene. */
SfStatus sf_frames_expose (const GPtrArray *frames, SfPixmap *exposure, SfPixmap *motion,
                           const SfJob *job);

/* target.c: the format that a result is written in, and whether that can hold it. */

typedef struct
{
  const SfOptions *options;
  const SfDocument *input;
  const SfDocument *result;
  const SfFormat *format;
} SfSaveTarget;

/* That of --format, or else the input's. */
const SfFormat *sf_target_format (const SfOptions *options, const SfFormat *input,
                                  const char *output);

/* Fails if the format cannot hold the picture, and notes each loss that the user has accepted. */
gboolean sf_target_check (const SfSaveTarget *target, SfBatchItem *item);

/* Whether the colours of transparent pixels are part of the result. */
gboolean sf_target_needs_hidden_colors (const SfSaveTarget *target);

/* How many bits of a sample are written, at most. */
int sf_target_bits (const SfSaveTarget *target);

/* From 1 to 100; 0 for lossless. */
int sf_target_quality (const SfSaveTarget *target);

/* save.c: writes the result into the item's staging folder, if it is whole and faithful. */
gboolean sf_save (const SfLane *lane, const SfSaveTarget *target, SfBatchItem *item);

/* thumbnail.c: what the first page shows, for a contact sheet. It is the width and the height, and
 * then sRGB in Base64, with a space between each. */
#define SF_THUMBNAIL_WIDTH 400
#define SF_THUMBNAIL_HEIGHT 260

char *sf_thumbnail_of (const SfDocument *document, SfJob *job);
