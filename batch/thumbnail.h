/* The pictures of a contact sheet. */
#pragma once

#include "plugin/batch/document.h"

/* What the first page or frame shows, in sRGB, for a contact sheet; see SfBatchItem. */
char *sf_thumbnail_of (const SfDocument *document);
