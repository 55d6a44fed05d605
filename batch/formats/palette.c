/* Chooses a palette by splitting the colours, again and again, where they vary most.
 *
 * Paul Heckbert, "Color Image Quantization for Frame Buffer Display", 1982. */
#include "batch/formats/palette.h"

#include "filters/common/fail.h"

enum
{
  CLEAR = 1 << 24 /* stands for the colour of all transparent pixels */
};

typedef struct
{
  guint32 color;
  guint32 count;
} Entry;

/* A run of the histogram. */
typedef struct
{
  Entry *entries;
  gsize length;
  double mean[3];
  int axis;      /* the channel that varies most */
  double spread; /* its sum of squares */
} Box;

static int
channel_of (guint32 color, int channel)
{
  return (int) (color >> 8 * channel & 0xff);
}

static guint32
color_at (const SfPage *rgba, size_t index)
{
  const guint8 *pixel = (guint8 *) rgba->pixels.pixels + 4 * index;

  return pixel[3] < 128 ? CLEAR : pixel[0] | pixel[1] << 8 | pixel[2] << 16;
}

static Box
measure (Entry *entries, gsize length)
{
  Box box = { entries, .length = length };

  for (int channel = 0; channel < 3; channel++)
    {
      double sums[3] = { 0 };

      for (gsize i = 0; i < length; i++)
        {
          const double value = channel_of (entries[i].color, channel);

          sums[0] += entries[i].count;
          sums[1] += entries[i].count * value;
          sums[2] += entries[i].count * value * value;
        }

      box.mean[channel] = sums[1] / MAX (sums[0], 1);
      if (length > 1 && sums[2] - sums[1] * box.mean[channel] > box.spread)
        {
          box.spread = sums[2] - sums[1] * box.mean[channel];
          box.axis = channel;
        }
    }

  return box;
}

/* At its mean. Returns the upper part. */
static Box
split (Box *box)
{
  gsize lower = 0;

  for (gsize i = 0; i < box->length; i++)
    if (channel_of (box->entries[i].color, box->axis) <= box->mean[box->axis])
      {
        SF_SWAP (box->entries[i], box->entries[lower]);
        lower++;
      }

  const Box upper = measure (box->entries + lower, box->length - lower);

  *box = measure (box->entries, lower);

  return upper;
}

/* Sets the page's palette, and puts each colour's index in the place of its count. */
static void
choose_palette (GArray *histogram, int most, SfPage *page)
{
  Box boxes[256] = { measure ((Entry *) histogram->data, histogram->len) };

  for (page->palette_size = 1; page->palette_size < most;)
    {
      Box *widest = boxes;

      for (int i = 1; i < page->palette_size; i++)
        widest = boxes[i].spread > widest->spread ? &boxes[i] : widest;
      if (widest->spread < 0.25) /* two colours have at least 0.5 */
        break;
      boxes[page->palette_size++] = split (widest);
    }

  for (int i = 0; i < page->palette_size; i++)
    {
      for (int channel = 0; channel < 3; channel++)
        page->palette[i][channel] = (guint8) (boxes[i].mean[channel] + 0.5);
      for (gsize j = 0; j < boxes[i].length; j++)
        boxes[i].entries[j].count = i;
    }
}

gboolean
sf_page_make_indexed (SfPage *page, gboolean *is_exact, GError **error)
{
  g_autoptr (GArray) histogram = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autofree guint32 *by_color = g_new0 (guint32, CLEAR + 1); /* only pages in use take memory */

  if (!sf_page_convert (page, SF_SAMPLE_U8, 4, error))
    return FALSE;

  for (size_t i = 0; i < sf_plane_area (&page->pixels); i++)
    if (by_color[color_at (page, i)]++ == 0 && color_at (page, i) != CLEAR)
      g_array_append_vals (histogram, &(Entry) { color_at (page, i), 0 }, 1);

  Entry *entries = (Entry *) histogram->data;
  guint8 *bytes = page->pixels.pixels;

  for (guint i = 0; i < histogram->len; i++)
    entries[i].count = by_color[entries[i].color];
  choose_palette (histogram, by_color[CLEAR] ? 255 : 256, page);
  for (guint i = 0; i < histogram->len; i++)
    by_color[entries[i].color] = entries[i].count;

  for (size_t i = 0; i < sf_plane_area (&page->pixels); i++)
    {
      const guint32 color = color_at (page, i);

      bytes[2 * i] = color == CLEAR ? 0 : by_color[color];
      bytes[2 * i + 1] = color == CLEAR ? 0 : 255;
    }

  page->pixels.pixel_size = page->channels = 2;
  page->sample = SF_SAMPLE_INDEX;
  *is_exact = histogram->len <= (guint) page->palette_size;

  return TRUE;
}
