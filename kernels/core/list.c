#include "core/list.h"

#include "core/inline.h"

SfStatus
sf_list_grow (void *items, size_t size, int count, int *room, int wanted)
{
  if (wanted > INT32_MAX / 4)
    return SF_ERROR_MEMORY;

  const int larger_room = sf_max (wanted + wanted / 2, 256);
  void *larger = sf_alloc (larger_room, size);
  void *smaller;

  if (!larger)
    return SF_ERROR_MEMORY;

  memcpy (&smaller, items, sizeof smaller);
  if (smaller)
    memcpy (larger, smaller, count * size);

  sf_free (smaller);
  memcpy (items, &larger, sizeof larger);
  *room = larger_room;

  return SF_OK;
}
