/* Arrays that grow. All zeros is an empty list, and sf_free() of its items frees one. */
#pragma once

#include "core/memory.h"
#include "core/status.h"

#define SF_LIST(Item) \
  struct              \
  {                   \
    Item *items;      \
    int count;        \
    int room;         \
  }

/* Makes room for `wanted` items, and keeps those that there are. */
#define SF_RESERVE(list, wanted) \
  ((wanted) <= (list)->room      \
     ? SF_OK                     \
     : sf_list_grow (&(list)->items, sizeof *(list)->items, (list)->count, &(list)->room, wanted))

/* Returns from the calling function if there is no memory. */
#define SF_TRY_APPEND(list, ...)                     \
  do                                                 \
    {                                                \
      SF_TRY (SF_RESERVE (list, (list)->count + 1)); \
      (list)->items[(list)->count] = (__VA_ARGS__);  \
      (list)->count++;                               \
    }                                                \
  while (0)

SfStatus sf_list_grow (void *items, size_t size, int count, int *room, int wanted);
