/* Finds the end of a TIFF file's own bytes. libtiff cannot, as it passes over Exif's directories.
 */
#include "batch/formats/document.h"
#include "batch/formats/tiff-stream.h"

enum
{
  DEEPEST = 4, /* a page, a picture below it, its Exif, and that one's interoperability */
  TAG_INTEROPERABILITY = 0xa005,
};

typedef struct
{
  SfCursor file;
  int word;    /* the size of an offset */
  gsize steps; /* that are left, since directories may point at each other */
  guint64 end;
} Walk;

typedef struct
{
  guint64 tag;
  int size; /* of each value */
  SfCursor values;
} Entry;

static SfCursor
visit (Walk *walk, guint64 offset, guint64 size)
{
  SfCursor rest = sf_cursor_at (walk->file, offset);
  const SfCursor part = sf_cursor_take (&rest, size);

  if (part.left > 0)
    walk->end = MAX (walk->end, offset + size);

  return part;
}

static Entry
next_entry (Walk *walk, SfCursor *entries)
{
  const guint64 tag = sf_cursor_number (entries, 2);
  const int size = TIFFDataWidth ((TIFFDataType) sf_cursor_number (entries, 2));
  const guint64 bytes = size * sf_cursor_number (entries, walk->word);
  SfCursor field = sf_cursor_take (entries, walk->word);

  return (Entry) { tag, size,
                   bytes <= field.left
                     ? sf_cursor_take (&field, bytes)
                     : visit (walk, sf_cursor_number (&field, walk->word), bytes) };
}

/* Whether there is one more value, and the walk may go on. */
static gboolean
take_step (Walk *walk, SfCursor values)
{
  walk->steps -= walk->steps > 0;

  return values.left > 0 && walk->steps > 0;
}

static void
visit_directories (Walk *walk, guint64 offset, int depth) /* NOLINT(misc-no-recursion) */
{
  while (offset && depth < DEEPEST && take_step (walk, walk->file))
    {
      const int count_size = walk->word == 4 ? 2 : 8;
      const guint64 size = sf_cursor_number_at (walk->file, offset, count_size)
                           * (4 + 2 * walk->word);
      SfCursor entries = visit (walk, offset + count_size, size);
      Entry starts = { 0 };

      while (take_step (walk, entries))
        {
          Entry entry = next_entry (walk, &entries);

          switch (entry.tag)
            {
            case TIFFTAG_STRIPOFFSETS:
            case TIFFTAG_TILEOFFSETS:
            case TIFFTAG_JPEGIFOFFSET:
              starts = entry;
              break;
            case TIFFTAG_STRIPBYTECOUNTS:
            case TIFFTAG_TILEBYTECOUNTS:
            case TIFFTAG_JPEGIFBYTECOUNT:
              while (take_step (walk, entry.values))
                visit (walk, sf_cursor_number (&starts.values, starts.size),
                       sf_cursor_number (&entry.values, entry.size));
              break;
            case TIFFTAG_SUBIFD:
            case TIFFTAG_EXIFIFD:
            case TIFFTAG_GPSIFD:
            case TAG_INTEROPERABILITY:
              while (take_step (walk, entry.values))
                visit_directories (walk, sf_cursor_number (&entry.values, entry.size), depth + 1);
              break;
            default:
              break;
            }
        }

      offset =
        sf_cursor_number_at (visit (walk, offset + count_size + size, walk->word), 0, walk->word);
    }
}

SfCursor
sf_tiff_trailer (TIFF *tiff, GBytes *file)
{
  Walk walk = { sf_cursor_of (file), TIFFIsBigTIFF (tiff) ? 8 : 4,
                .steps = g_bytes_get_size (file) };

  walk.file.is_little_endian = !TIFFIsBigEndian (tiff);
  visit_directories (&walk, sf_cursor_number_at (walk.file, walk.word, walk.word), 0);

  return sf_cursor_at (walk.file, walk.end);
}
