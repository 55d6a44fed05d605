#include "batch/formats/tiff-stream.h"

#include <stdio.h>

static toff_t
size_of (thandle_t data)
{
  const SfTiffStream *stream = data;

  return stream->output ? stream->output->len : g_bytes_get_size (stream->input);
}

static tmsize_t
read_bytes (thandle_t data, void *bytes, tmsize_t wanted)
{
  SfTiffStream *stream = data;
  const char *start = stream->output ? stream->output->str : g_bytes_get_data (stream->input, NULL);
  const gsize size = MIN ((gsize) wanted, size_of (data) - MIN (stream->position, size_of (data)));

  if (size > 0)
    memcpy (bytes, start + stream->position, size);
  stream->position += size;

  return (tmsize_t) size;
}

static tmsize_t
write_bytes (thandle_t data, void *bytes, tmsize_t size)
{
  SfTiffStream *stream = data;

  while (stream->output->len < stream->position)
    g_string_append_c (stream->output, 0);
  g_string_overwrite_len (stream->output, stream->position, bytes, size);
  stream->position += size;

  return size;
}

static toff_t
seek (thandle_t data, toff_t offset, int whence)
{
  SfTiffStream *stream = data;

  return stream->position = offset
                            + (whence == SEEK_END   ? size_of (data)
                               : whence == SEEK_CUR ? stream->position
                                                    : 0);
}

static int
close_nothing (G_GNUC_UNUSED thandle_t data)
{
  return 0;
}

static int
ignore_message (G_GNUC_UNUSED TIFF *tiff, G_GNUC_UNUSED void *data,
                G_GNUC_UNUSED const char *module, G_GNUC_UNUSED const char *format,
                G_GNUC_UNUSED va_list arguments)
{
  return TRUE;
}

TIFF *
sf_tiff_open (SfTiffStream *stream, const char *mode)
{
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc ();

  TIFFOpenOptionsSetErrorHandlerExtR (options, ignore_message, NULL);
  TIFFOpenOptionsSetWarningHandlerExtR (options, ignore_message, NULL);

  TIFF *tiff = TIFFClientOpenExt ("", mode, stream, read_bytes, write_bytes, seek, close_nothing,
                                  size_of, NULL, NULL, options);

  TIFFOpenOptionsFree (options);

  return tiff;
}
