#include "ui/common/preview.h"

enum
{
  DRAFT_PIXELS = 1200000
};

SfPreview *
sf_preview_new (const SfPreviewer *previewer, int reduction)
{
  SfPreview *preview = g_malloc0 (previewer->preview_size);

  preview->reduction = reduction;

  return preview;
}

void
sf_preview_free (const SfPreviewer *previewer, SfPreview *preview)
{
  if (!preview)
    return;

  previewer->clear_preview (preview);
  g_free (preview->warning);
  g_free (preview->error);
  g_free (preview);
}

int
sf_draft_reduction (int width, int height)
{
  const double excess = (double) width * height / DRAFT_PIXELS;

  return excess < 1.5 ? 1 : (int) ceil (sqrt (excess));
}
