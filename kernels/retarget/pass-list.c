#include "retarget/pass-list.h"

#include "core/memory.h"

static SfStatus
append (SfPassList *passes, SfPass pass)
{
  SF_AUTO_FREE SfPass *items = sf_alloc (passes->count + 1, sizeof *items);

  if (!items)
    return SF_ERROR_MEMORY;

  for (int i = 0; i < passes->count; i++)
    items[i] = passes->items[i];

  items[passes->count++] = pass;
  SF_SWAP (passes->items, items);

  return SF_OK;
}

SfStatus
sf_passes_borrow (SfPassList *passes, SfPass pass)
{
  SF_TRY (append (passes, pass));
  passes->borrowed++;

  return SF_OK;
}

SfStatus
sf_passes_adopt (SfPassList *passes, SfPass pass)
{
  SF_AUTO_FREE SfSeams *owned = sf_alloc_zeroed (1, sizeof *owned);

  SF_TRY (owned ? append (passes, (SfPass) { owned, pass.count, pass.enlarges }) : SF_ERROR_MEMORY);
  SF_SWAP (*owned, *pass.seams);
  owned = NULL;

  return SF_OK;
}

void
sf_passes_clear (SfPassList *passes)
{
  for (int i = passes->borrowed; i < passes->count; i++)
    {
      sf_seams_clear (passes->items[i].seams);
      sf_free (passes->items[i].seams);
    }

  sf_free (passes->items);
  *passes = (SfPassList) { 0 };
}

bool
sf_passes_trespass (const SfPassList *passes)
{
  for (int i = 0; i < passes->count; i++)
    if (passes->items[i].seams->trespassing)
      return true;

  return false;
}
