/* The format that a result is written in, and whether that can hold it. */
#pragma once

#include "batch/batch.h"
#include "plugin/batch/document.h"

typedef struct
{
  const SfBatch *batch;
  const SfFormat *format;
  char *name; /* of the file in the draft; its extension tells GIMP the format */
} SfTarget;

/* That of --format, or else the one that the document was read in. Fails if the document and the
 * options show already that it will not do. */
gboolean sf_target_choose (SfTarget *target, const SfBatch *batch, const SfDocument *document,
                           const char *output, GError **error);

void sf_target_clear (SfTarget *target);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfTarget, sf_target_clear)

/* Checks the `layers` that are to be written, and warns of each loss that the user has accepted. */
gboolean sf_target_check (const SfTarget *target, const SfDocument *document, GPtrArray *layers,
                          GError **error);

/* Whether the document's layers stay apart. */
gboolean sf_target_keeps_layers (const SfTarget *target, const SfDocument *document);

/* Whether the colours of transparent pixels are part of the result. */
gboolean sf_target_needs_hidden_colors (const SfTarget *target);

/* How many bits of a sample are written, at most. */
int sf_target_bits (const SfTarget *target, const SfDocument *document);

/* From 1 to 100; 0 for lossless. */
int sf_target_quality (const SfTarget *target, const SfDocument *document);
