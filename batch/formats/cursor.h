/* Reads the fields of a header one after another, and never past its end. */
#pragma once

#include <glib.h>

typedef struct
{
  const guint8 *next;
  gsize left;
  gboolean is_little_endian;
  gboolean has_overrun; /* from then on, every number is 0 */
} SfCursor;

static inline SfCursor
sf_cursor_of (GBytes *bytes)
{
  return (SfCursor) { g_bytes_get_data (bytes, NULL), .left = g_bytes_get_size (bytes) };
}

/* Steps over so many bytes, and returns a cursor for those alone. */
static inline SfCursor
sf_cursor_take (SfCursor *cursor, guint64 size)
{
  cursor->has_overrun |= size > cursor->left;

  SfCursor part = *cursor;

  part.left = cursor->has_overrun ? 0 : size;
  cursor->left = cursor->has_overrun ? 0 : cursor->left - size;
  if (part.left)
    cursor->next += size;

  return part;
}

/* A cursor for what follows so many bytes. */
static inline SfCursor
sf_cursor_at (SfCursor cursor, guint64 offset)
{
  sf_cursor_take (&cursor, offset);

  return cursor;
}

/* An unsigned number of `size` bytes. */
static inline guint64
sf_cursor_number (SfCursor *cursor, int size)
{
  const SfCursor field = sf_cursor_take (cursor, size);
  guint64 number = 0;

  for (gsize i = 0; i < field.left; i++)
    number = number << 8 | field.next[field.is_little_endian ? field.left - 1 - i : i];

  return number;
}

static inline guint64
sf_cursor_number_at (SfCursor cursor, guint64 offset, int size)
{
  sf_cursor_take (&cursor, offset);

  return sf_cursor_number (&cursor, size);
}

/* Steps over a string literal, which may hold null bytes, if that comes next. */
#define SF_CURSOR_SKIP(cursor, literal) sf_cursor_skip (cursor, literal, sizeof (literal) - 1)

static inline gboolean
sf_cursor_skip (SfCursor *cursor, const char *bytes, gsize size)
{
  return cursor->left >= size && memcmp (cursor->next, bytes, size) == 0
         && sf_cursor_take (cursor, size).left == size;
}

/* Steps past the next null byte. */
static inline const char *
sf_cursor_string (SfCursor *cursor)
{
  const guint8 *end = cursor->left ? memchr (cursor->next, 0, cursor->left) : NULL;
  const SfCursor text = sf_cursor_take (cursor, end ? (gsize) (end + 1 - cursor->next) : G_MAXSIZE);

  return end ? (const char *) text.next : "";
}

static inline gboolean
sf_cursor_holds (SfCursor cursor, const char *text)
{
  for (; cursor.left > 0; sf_cursor_take (&cursor, 1))
    if (*cursor.next == (guint8) *text && sf_cursor_skip (&cursor, text, strlen (text)))
      return TRUE;

  return FALSE;
}

/* A copy of all that is left. */
static inline GBytes *
sf_cursor_bytes (SfCursor cursor)
{
  return g_bytes_new (cursor.next, cursor.left);
}

/* For writing such fields. */

static inline void
sf_append_big_endian (GString *file, guint64 number, int size)
{
  while (size-- > 0)
    g_string_append_c (file, (char) (number >> 8 * size));
}

static inline void
sf_append_bytes (GString *file, GBytes *bytes)
{
  if (bytes && g_bytes_get_size (bytes) > 0)
    g_string_append_len (file, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
}
