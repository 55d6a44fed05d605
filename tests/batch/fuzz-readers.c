/* Gives any bytes to every reader, and what comes of them to the metadata's screen and to the same
 * format's writer. With libFuzzer this is its target. Without, it takes files, and tries each
 * whole, cut short, and with bytes changed. It prints how many of the whole ones were read. */
#include <stdio.h>

#include "batch/formats/format.h"

enum
{
  MUTATIONS = 40 /* of each file */
};

int LLVMFuzzerTestOneInput (const guint8 *bytes, size_t size);
double __wrap_sf_memory_at_hand (void); /* NOLINT: the linker's name */

static int readings;

/* So that a header that states a vast size is refused. */
double
__wrap_sf_memory_at_hand (void) /* NOLINT */
{
  return 16e6;
}

/* The writers of AVIF, HEIC and JPEG XL take too long. */
static void
write_back (const SfFormat *format, const SfDocument *document)
{
  g_auto (SfMetadata) metadata =
    sf_metadata_for_result (&document->metadata, (SfGeometry) { 9, 9, FALSE });
  g_autoptr (GString) file = g_string_new (NULL);

  if (format->write && format->read != sf_heif_read && format->read != sf_jxl_read)
    format->write (&(SfExport) { document->pages, &metadata, document, .bits = format->bits,
                                 .quality = 50 },
                   file, NULL);
}

int
LLVMFuzzerTestOneInput (const guint8 *bytes, size_t size)
{
  babl_init ();

  for (const SfFormat *format = sf_formats; format->name; format++)
    {
      SfReader *read = format->read ? format->read : format->inspect;
      g_autoptr (SfDocument) document = sf_document_new ();
      g_autoptr (GError) error = NULL;

      document->path = "fuzzed";
      document->file = g_bytes_new (bytes, size);
      if (!read || format->write == sf_heic_write)
        continue;

      if (!read (document, &error))
        g_assert_nonnull (error);
      else
        {
          readings += document->pages->len > 0;
          write_back (format, document);
        }
    }

  return 0;
}

#ifndef WITH_LIBFUZZER
int
main (int argc, char **argv)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  int whole = 0;

  for (int i = 1; i < argc; i++)
    {
      g_autofree char *bytes = NULL;
      gsize size = 0;

      g_assert_true (g_file_get_contents (argv[i], &bytes, &size, NULL));
      readings = 0;
      LLVMFuzzerTestOneInput ((guint8 *) bytes, size);
      whole += readings > 0;

      for (int j = 0; j < MUTATIONS; j++)
        {
          g_autofree guint8 *copy = g_memdup2 (bytes, size);

          /* Most of what our own code parses lies near the start. */
          for (int k = 0; k < j % 4; k++)
            copy[g_rand_int_range (random, 0, (int) MIN (size, 64UL << j % 8))] =
              g_rand_int (random);
          LLVMFuzzerTestOneInput (copy,
                                  j % 4 ? size : (gsize) g_rand_int_range (random, 0, (int) size));
        }
    }

  printf ("%d\n", whole);

  return 0;
}
#endif
