/* The structure of the simple formats that GIMP loads: where each ends, and what else it holds. */
#include "batch/formats/document.h"

static SfCursor
little_endian (const SfDocument *document)
{
  SfCursor file = sf_cursor_of (document->file);

  file.is_little_endian = TRUE;

  return file;
}

/* `rest` is what follows the picture. */
static gboolean
check_end (SfDocument *document, SfCursor rest, GError **error)
{
  sf_document_note_trailer (document, rest);

  return !rest.has_overrun || sf_fail_damaged (NULL, error);
}

/* In runs, the data states its own length. A profile may follow it. */
gboolean
sf_bmp_inspect (SfDocument *document, GError **error)
{
  enum
  {
    OLDEST_HEADER = 12,
    HEADER_WITH_PROFILE = 124,
  };
  const SfCursor file = little_endian (document);
  const guint64 header = sf_cursor_number_at (file, 14, 4);
  const int field = header == OLDEST_HEADER ? 2 : 4;
  const guint64 width = sf_cursor_number_at (file, 18, field);
  const gint64 height = (gint32) sf_cursor_number_at (file, 18 + field, field);
  const guint64 bits = sf_cursor_number_at (file, 20 + 2 * field, 2);
  const guint64 compression = field == 2 ? 0 : sf_cursor_number_at (file, 30, 4);
  const guint64 size = compression == 0 || compression == 3 || compression == 6
                         ? (width * bits + 31) / 32 * 4 * ABS (height)
                         : sf_cursor_number_at (file, 34, 4);
  const guint64 profile = header >= HEADER_WITH_PROFILE ? sf_cursor_number_at (file, 130, 4) : 0;

  if (profile > 0)
    sf_leave_out (&document->left_out, _ ("the colour profile"));

  return check_end (document,
                    sf_cursor_at (file, sf_cursor_number_at (file, 10, 4) + size + profile), error);
}

/* After the count of sizes, each has 16 bytes that end with its length and its offset. */
gboolean
sf_ico_inspect (SfDocument *document, GError **error)
{
  const SfCursor file = little_endian (document);
  const guint64 count = sf_cursor_number_at (file, 4, 2);
  guint64 end = 6 + 16 * count;

  for (guint64 i = 0; i < count; i++)
    end = MAX (end, sf_cursor_number_at (file, 14 + 16 * i, 4)
                      + sf_cursor_number_at (file, 18 + 16 * i, 4));

  return check_end (document, sf_cursor_at (file, end), error);
}

/* A byte with its two high bits set counts the repeats of the next. A palette may follow. */
gboolean
sf_pcx_inspect (SfDocument *document, GError **error)
{
  const SfCursor file = little_endian (document);
  const gboolean has_runs = sf_cursor_number_at (file, 2, 1) != 0;
  const guint64 planes = sf_cursor_number_at (file, 65, 1);
  const guint16 rows = sf_cursor_number_at (file, 10, 2) - sf_cursor_number_at (file, 6, 2) + 1;
  const guint64 size = rows * planes * sf_cursor_number_at (file, 66, 2);
  SfCursor rest = sf_cursor_at (file, 128);

  for (guint64 done = 0; done < size && !rest.has_overrun;)
    {
      const guint64 byte = sf_cursor_number (&rest, 1);
      const gboolean is_run = has_runs && byte >= 0xc0;

      sf_cursor_take (&rest, is_run);
      done += is_run ? byte - 0xc0 : 1;
    }

  if (SF_CURSOR_SKIP (&rest, "\x0c") || (planes == 1 && sf_cursor_number_at (file, 3, 1) == 8))
    sf_cursor_take (&rest, 3 * 256UL);

  return check_end (document, rest, error);
}

/* A number of Netpbm's text, in which a comment may stand anywhere. A bit needs no space. */
static guint64
take_decimal (SfCursor *rest, int most_digits, SfDocument *document)
{
  guint64 number = 0;

  for (gboolean in_comment = FALSE;
       rest->left > 0 && (in_comment || !g_ascii_isdigit (*rest->next)); sf_cursor_take (rest, 1))
    {
      SfCursor ahead = *rest;

      if (*rest->next == '#' && !in_comment && !SF_CURSOR_SKIP (&ahead, "# Created by GIMP"))
        sf_leave_out (&document->metadata.left_out, _ ("the comment"));
      in_comment = *rest->next == '#' || (in_comment && *rest->next != '\n');
    }

  do
    number = 10 * number + sf_cursor_number (rest, 1) - '0';
  while (--most_digits > 0 && rest->left > 0 && g_ascii_isdigit (*rest->next));

  return number;
}

gboolean
sf_pnm_inspect (SfDocument *document, GError **error)
{
  SfCursor rest = sf_cursor_of (document->file);
  const guint64 kind = take_decimal (&rest, 1, document);
  const gboolean is_bilevel = kind % 3 == 1;
  const guint64 width = take_decimal (&rest, 9, document);
  const guint64 height = take_decimal (&rest, 9, document);
  const guint64 white = is_bilevel ? 1 : take_decimal (&rest, 9, document);
  const guint64 row = kind == 4 ? (width + 7) / 8 : width * (kind % 3 == 0 ? 3 : 1);

  if (kind > 3)
    sf_cursor_take (&rest, 1 + row * height * (white > 255 ? 2 : 1));
  for (guint64 i = 0; kind <= 3 && i < row * height && !rest.has_overrun; i++)
    take_decimal (&rest, is_bilevel ? 1 : 9, document);

  return check_end (document, rest, error);
}

/* The lines of its header name the width, the height, the channels and white, in that order. */
gboolean
sf_pam_inspect (SfDocument *document, GError **error)
{
  SfCursor rest = sf_cursor_at (sf_cursor_of (document->file), strlen ("P7"));
  guint64 size = 1;

  for (int i = 0; i < 3; i++)
    size *= take_decimal (&rest, 6, document);
  size *= take_decimal (&rest, 9, document) > 255 ? 2 : 1;
  while (!rest.has_overrun && !SF_CURSOR_SKIP (&rest, "ENDHDR\n"))
    sf_cursor_take (&rest, 1);

  return check_end (document, sf_cursor_at (rest, size), error);
}

/* A line with a scale follows the width and the height. */
gboolean
sf_pfm_inspect (SfDocument *document, GError **error)
{
  SfCursor rest = sf_cursor_of (document->file);
  guint64 size = sizeof (float) * (SF_CURSOR_SKIP (&rest, "PF") ? 3 : 1);

  for (int i = 0; i < 2; i++)
    size *= take_decimal (&rest, 6, document);
  take_decimal (&rest, 1, document);
  while (!rest.has_overrun && !g_ascii_isspace (sf_cursor_number (&rest, 1)))
    continue;

  return check_end (document, sf_cursor_at (rest, size), error);
}

/* The pixels end with seven zeros and a one, which no run of them contains. */
gboolean
sf_qoi_inspect (SfDocument *document, GError **error)
{
  SfCursor rest = sf_cursor_at (sf_cursor_of (document->file), 14);

  while (!rest.has_overrun && !SF_CURSOR_SKIP (&rest, "\0\0\0\0\0\0\0\1"))
    sf_cursor_take (&rest, 1);

  return check_end (document, rest, error);
}

/* In runs, two tables follow the header: the offset of each row of each channel, and its length. */
gboolean
sf_sgi_inspect (SfDocument *document, GError **error)
{
  enum
  {
    HEADER = 512
  };
  const SfCursor file = sf_cursor_of (document->file);
  const gboolean has_runs = sf_cursor_number_at (file, 2, 1) != 0;
  const guint64 rows = sf_cursor_number_at (file, 8, 2)
                       * MAX (sf_cursor_number_at (file, 10, 2), 1);
  guint64 end =
    HEADER
    + rows * (has_runs ? 8 : sf_cursor_number_at (file, 6, 2) * sf_cursor_number_at (file, 3, 1));

  for (guint64 i = 0; has_runs && i < rows && end <= file.left; i++)
    end = MAX (end, sf_cursor_number_at (file, HEADER + 4 * i, 4)
                      + sf_cursor_number_at (file, HEADER + 4 * (rows + i), 4));

  return check_end (document, sf_cursor_at (file, end), error);
}

/* A packet starts with its count of pixels, and has only one of them if the high bit is set. A
 * footer may follow, which points to further areas, or has zeros instead. */
gboolean
sf_tga_inspect (SfDocument *document, GError **error)
{
  const SfCursor file = little_endian (document);
  const guint64 label = sf_cursor_number_at (file, 0, 1);
  const gboolean has_runs = sf_cursor_number_at (file, 2, 1) >= 9;
  const guint64 palette = sf_cursor_number_at (file, 1, 1) * sf_cursor_number_at (file, 5, 2)
                          * ((sf_cursor_number_at (file, 7, 1) + 7) / 8);
  const guint64 pixels = sf_cursor_number_at (file, 12, 2) * sf_cursor_number_at (file, 14, 2);
  const guint64 size = (sf_cursor_number_at (file, 16, 1) + 7) / 8;
  SfCursor rest = sf_cursor_at (file, 18 + label + palette + (has_runs ? 0 : pixels * size));

  for (guint64 done = 0; has_runs && done < pixels && !rest.has_overrun;)
    {
      const guint64 byte = sf_cursor_number (&rest, 1);

      sf_cursor_take (&rest, size * (byte >= 0x80 ? 1 : byte + 1));
      done += byte % 0x80 + 1;
    }

  if (label > 0)
    sf_leave_out (&document->metadata.left_out, _ ("the comment"));
  SF_CURSOR_SKIP (&rest, "\0\0\0\0\0\0\0\0TRUEVISION-XFILE.");

  return check_end (document, rest, error);
}

/* A signature with the version; the width, the height and the type; from version 4 the precision;
 * properties; and a pointer to each layer. Both lists end with a zero. GIMP notices a layer that
 * was cut, but leaves out those that are missing altogether. */
gboolean
sf_xcf_inspect (SfDocument *document, GError **error)
{
  SfCursor rest = sf_cursor_of (document->file);

  /* A compressed file has a checksum, and one of version 0 may state wrong lengths. */
  if (!SF_CURSOR_SKIP (&rest, "gimp xcf v"))
    return TRUE;

  const gint64 version = g_ascii_strtoll (sf_cursor_string (&rest), NULL, 10);

  sf_cursor_take (&rest, version >= 4 ? 16 : 12);
  while (sf_cursor_number (&rest, 4))
    sf_cursor_take (&rest, sf_cursor_number (&rest, 4));
  sf_cursor_take (&rest, 4);

  while (sf_cursor_number (&rest, version >= 11 ? 8 : 4))
    document->promised_layers++;

  return !rest.has_overrun || sf_fail_damaged (NULL, error);
}
