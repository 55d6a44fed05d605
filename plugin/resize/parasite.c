/* Remembers a dialog's masks in a parasite of the image, for Repeat and Re-show.
 *
 * A painting is kept twice: as it was painted, and as the resize has moved it. Whether the user has
 * undone the resize since is told by the pixels.
 *
 * The parasite is a stored format: a little-endian GVariant of MEMORY_TYPE.
 *
 *   version, the tattoos of the protect, remove and straight masks (0: none), and paintings:
 *   width, height, a fingerprint of the pixels, and the marks row by row as runs of (mark, length)
 */
#include "core/sample.h"
#include "plugin/resize/call.h"

#define PARASITE "seamfield-masks"
#define MEMORY_TYPE "(uuuua(iita(yu)))"

enum
{
  FORMAT_VERSION = 1
};

static const char *const mask_arguments[SF_MASK_COUNT] = { [SF_MASK_PROTECT] = "protect-mask",
                                                           [SF_MASK_REMOVE] = "remove-mask",
                                                           [SF_MASK_STRAIGHT] = "straight-mask" };

guint64
sf_resize_fingerprint (const SfPlane *pixels)
{
  guint64 fingerprint = 0;

  for (int y = 0; y < pixels->height; y += 1 + pixels->height / 64)
    fingerprint =
      31 * fingerprint
      + sf_digest (sf_plane_row (pixels, y), (size_t) pixels->width * pixels->pixel_size);

  return fingerprint;
}

/* Swaps the bytes, either way, where they need it. */
static GVariant *
little_endian (GVariant *floating)
{
  g_autoptr (GVariant) variant = g_variant_ref_sink (floating);

  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_steal_pointer (&variant)
                                         : g_variant_byteswap (variant);
}

/* NULL if there is none that this version can read. */
static GVariant *
load_memory (GimpImage *image)
{
  GimpParasite *parasite = gimp_image_get_parasite (image, PARASITE);
  guint32 size;
  guint32 version;

  if (!parasite)
    return NULL;

  const void *data = gimp_parasite_get_data (parasite, &size);
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GVariant) memory =
    little_endian (g_variant_new_from_bytes (G_VARIANT_TYPE (MEMORY_TYPE), bytes, FALSE));

  gimp_parasite_free (parasite);
  g_variant_get_child (memory, 0, "u", &version);

  return version == FORMAT_VERSION ? g_steal_pointer (&memory) : NULL;
}

void
sf_resize_recall_masks (const SfCall *call)
{
  g_autoptr (GVariant) memory = load_memory (call->image);

  for (int i = 0; i < SF_MASK_COUNT; i++)
    {
      guint32 tattoo = 0;

      if (memory)
        g_variant_get_child (memory, 1 + i, "u", &tattoo);

      gpointer mask = tattoo ? gimp_image_get_layer_by_tattoo (call->image, tattoo) : NULL;

      g_object_set (call->config, mask_arguments[i],
                    mask || !tattoo ? mask : gimp_image_get_channel_by_tattoo (call->image, tattoo),
                    NULL);
    }
}

static SfStatus
decode_marks (GVariant *runs, SfPlane *marks, int width, int height)
{
  GVariantIter next;
  size_t done = 0;
  guint32 length;
  guint8 mark;

  SF_TRY (sf_marks_ensure (marks, width, height));

  for (g_variant_iter_init (&next, runs); g_variant_iter_next (&next, "(yu)", &mark, &length);
       done += length)
    {
      length = MIN (length, sf_plane_area (marks) - done);
      memset ((guint8 *) marks->pixels + done, sf_marks_join (mark & ~SF_MAX_IMPORTANCE, 0),
              length);
    }

  return SF_OK;
}

SfStatus
sf_resize_recall_painting (const SfResizeCall *resize, SfPlane *painted)
{
  g_autoptr (GVariant) memory = load_memory (resize->call.image);
  g_autoptr (GVariant) paintings = memory ? g_variant_get_child_value (memory, 4) : NULL;
  g_autoptr (GVariant) best = NULL;

  /* The one made for these pixels; or, if they were retouched, the later one of their size. */
  for (gsize i = 0; paintings && i < g_variant_n_children (paintings); i++)
    {
      g_autoptr (GVariant) runs = NULL;
      guint64 fingerprint;
      int width;
      int height;

      g_variant_get_child (paintings, i, "(iit@a(yu))", &width, &height, &fingerprint, &runs);
      if (width != resize->area.width || height != resize->area.height)
        continue;

      SF_SWAP (best, runs);
      if (fingerprint == resize->fingerprint)
        break;
    }

  return best ? decode_marks (best, painted, resize->area.width, resize->area.height) : SF_OK;
}

static void
add_painting (GVariantBuilder *paintings, const SfPlane *marks, guint64 fingerprint)
{
  GVariantBuilder runs = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(yu)"));
  const guint8 *bytes = marks->pixels;
  const size_t area = sf_plane_area (marks);

  for (size_t start = 0, end = 0; start < area; start = end)
    {
      while (end < area && end - start < G_MAXUINT32 && bytes[end] == bytes[start])
        end++;

      g_variant_builder_add (&runs, "(yu)", bytes[start], (guint32) (end - start));
    }

  g_variant_builder_add (paintings, "(iita(yu))", marks->width, marks->height, fingerprint, &runs);
}

void
sf_resize_remember (const SfResizeCall *resize)
{
  const SfCall *call = &resize->call;
  const SfResizeSettings *settings = &resize->request.settings;
  const SfPlane *painted = &resize->scene.painting.marks;
  GVariantBuilder paintings = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(iita(yu))"));
  SF_AUTO_PLANE moved = { 0 };
  guint32 tattoos[SF_MASK_COUNT];

  for (int i = 0; i < SF_MASK_COUNT; i++)
    tattoos[i] = settings->masks[i] ? gimp_item_get_tattoo (settings->masks[i]) : 0;

  if (painted->pixels)
    add_painting (&paintings, painted, resize->fingerprint);
  if (painted->pixels && settings->output != SF_OUTPUT_NEW_IMAGE
      && sf_map_apply (resize->mapping.map, painted, &moved, &call->job) == SF_OK)
    add_painting (&paintings, &moved, 0);

  g_autoptr (GVariant) memory = little_endian (
    g_variant_new (MEMORY_TYPE, FORMAT_VERSION, tattoos[0], tattoos[1], tattoos[2], &paintings));
  GimpParasite *parasite =
    gimp_parasite_new (PARASITE, settings->keep_masks ? GIMP_PARASITE_PERSISTENT : 0,
                       g_variant_get_size (memory), g_variant_get_data (memory));

  gimp_image_attach_parasite (call->image, parasite);
  gimp_parasite_free (parasite);
}
