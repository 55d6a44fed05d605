/* The filters on plain pictures, with no GIMP. */
#include <math.h>

#include "filters/common/messages.h"
#include "filters/distance/distance.h"
#include "filters/fill/fill.h"
#include "filters/resize/resize.h"

enum
{
  WIDTH = 64,
  HEIGHT = 48,
  RADIUS = 10,
};

static double
distance_from_middle (int x, int y)
{
  return hypot (x + 0.5 - WIDTH / 2.0, y + 0.5 - HEIGHT / 2.0);
}

/* A white disc on an even ground. */
static SfPixmap
make_disc (const Babl *format, float ground)
{
  const Babl *gray = babl_format ("Y' float");
  SfPixmap disc = { .format = format };
  SF_AUTO_PLANE levels = { 0 };

  g_assert_cmpint (sf_plane_init (&levels, WIDTH, HEIGHT, sizeof (float)), ==, SF_OK);
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      *(float *) sf_plane_pixel (&levels, x, y) =
        (float) CLAMP (RADIUS + 0.5 - distance_from_middle (x, y), ground, 1);
  g_assert_cmpint (sf_convert_pixels (&levels, gray, format, &disc.pixels, &(SfJob) { 0 }), ==,
                   SF_OK);

  return disc;
}

static bool
set (const SfArgument *table, void *settings, const char *name, const char *text)
{
  return sf_argument_parse (sf_arguments_find (table, name), settings, text);
}

static void
test_settings (void)
{
  static const char *const refused[][2] = { { "padding", "1.5" },
                                            { "padding", "" },
                                            { "spread", "0" },
                                            { "spread", "nan" },
                                            { "spread", "4px" },
                                            { "render", "Glow" },
                                            { "invert", "yes" },
                                            { "outline-color", "rgb(1,2)" },
                                            { "outline-color", "#12345" } };
  SfDistanceSettings settings = { 0 };

  sf_settings_init (sf_distance_arguments, &settings);
  for (int i = 0; i < SF_COUNT_OF (refused); i++)
    g_assert_false (set (sf_distance_arguments, &settings, refused[i][0], refused[i][1]));
  g_assert_cmpfloat (settings.params.spread, ==, 16);

  for (const SfPreset *preset = sf_distance_presets; preset->name; preset++)
    for (int i = 0; preset->values[i][0]; i++)
      g_assert_true (
        set (sf_distance_arguments, &settings, preset->values[i][0], preset->values[i][1]));

  sf_preset_apply (sf_preset_find (sf_distance_presets, "glyph"), &settings);
  g_assert_cmpint (settings.params.padding, ==, 16);
  g_assert_cmpstr (sf_warning_nick (SF_WARNING_FACE_CUT), ==, "face-cut");
}

/* The values are those of the CSS specification. */
static void
test_colors (void)
{
  static const struct
  {
    const char *text;
    guint8 rgba[4];
  } colors[] = {
    { "Green", { 0, 128, 0, 255 } },
    { "gray", { 128, 128, 128, 255 } },
    { "#f80", { 255, 136, 0, 255 } },
    { "#00000099", { 0, 0, 0, 153 } },
    { "rgba(255, 128, 0, .2)", { 255, 128, 0, 51 } },
    { "rgb(100%,0%,20%)", { 255, 0, 51, 255 } },
    { "hsl(120, 100%, 20%)", { 0, 102, 0, 255 } },
    { "hsla(-120,100%,50%,0.2)", { 0, 0, 255, 51 } },
    { "transparent", { 0, 0, 0, 0 } },
  };

  for (int i = 0; i < SF_COUNT_OF (colors); i++)
    {
      _Alignas (16) guint8 rgba[16];
      SfSwatch swatch;

      g_assert_true (sf_swatch_parse (&swatch, colors[i].text));
      sf_swatch_convert (&swatch, babl_format ("R'G'B'A u8"), rgba);
      g_assert_cmpmem (rgba, 4, colors[i].rgba, 4);
    }
}

static gpointer
measure_disc (gpointer encoding)
{
  g_auto (SfPixmap) disc = make_disc (babl_format (encoding), 0);
  g_auto (SfPixmap) field = { 0 };
  SfDistanceSettings settings = { 0 };

  sf_settings_init (sf_distance_arguments, &settings);
  settings.params.scale = SF_SCALE_PIXELS;
  g_assert_true (
    sf_distance_apply (&disc, NULL, &settings, &field, NULL, &(SfJob) { .threads = 1 }, NULL));
  g_assert_true (field.format
                 == babl_format (sf_format_is_gray (disc.format) ? "Y float" : "RGB float"));

  for (int x = 0; x < WIDTH; x++)
    g_assert_cmpfloat_with_epsilon (*(float *) sf_plane_pixel (&field.pixels, x, 20),
                                    RADIUS - distance_from_middle (x, 20), 0.2);

  return NULL;
}

static gpointer
fill_disc (gpointer encoding)
{
  g_auto (SfPixmap) picture = make_disc (babl_format (encoding), 0.25f);
  g_auto (SfPixmap) mask = make_disc (babl_format ("Y' u8"), 0);
  g_auto (SfPixmap) filled = { 0 };
  SF_AUTO_PLANE levels = { 0 };
  g_autoptr (GError) error = NULL;
  SfJob job = { .threads = 1 };
  SfFillSettings settings;
  unsigned warnings;

  sf_settings_init (sf_fill_arguments, &settings);
  g_assert_false (sf_fill_apply (&picture, &settings, &filled, &warnings, &job, &error));
  g_assert_nonnull (error);
  settings.mask = &mask;
  g_assert_true (sf_fill_apply (&picture, &settings, &filled, &warnings, &job, NULL));
  g_assert_cmpuint (warnings, ==, 0);
  g_assert_cmpint (sf_pixmap_brightness (&filled, &levels, &job), ==, SF_OK);

  for (size_t i = 0; i < sf_plane_area (&levels); i++)
    g_assert_cmpfloat_with_epsilon (((uint16_t *) levels.pixels)[i] / 65535.0, 0.25, 0.01);

  return NULL;
}

/* One analysis serves both sizes, and the picture lies unchanged in the middle of each. */
static gpointer
extend_disc (gpointer encoding)
{
  g_auto (SfPixmap) picture = make_disc (babl_format (encoding), 0.25f);
  g_auto (SfResizer) resizer = { 0 };
  SfResizeSettings settings = { 0 };
  SfJob job = { .threads = 1 };

  sf_settings_init (sf_resize_arguments, &settings);
  settings.params.allow_crop = settings.params.allow_warp = false;
  settings.detector = SF_DETECTOR_COLOR;
  g_assert_true (set (sf_resize_arguments, &settings, "extend-with", "transparent"));
  g_assert_true (set (sf_resize_arguments, &settings, "anchor", "center"));
  g_assert_true (sf_resizer_init (&resizer, &picture, NULL, &settings, NULL, &job, NULL));

  for (int added = 10; added <= 20; added += 10)
    {
      g_auto (SfPixmap) result = { 0 };
      SF_AUTO_PLANE alpha = { 0 };

      g_assert_true (sf_resizer_plan (&resizer, WIDTH + 2 * added, 0, &job, NULL));
      g_assert_true (sf_resizer_render (&resizer, &picture, NULL, &result, &job, NULL));
      g_assert_cmpint (resizer.mapping.crop.width, ==, WIDTH);
      g_assert_cmpint (babl_format_get_bytes_per_pixel (result.format), ==,
                       result.pixels.pixel_size);
      g_assert_cmpint (sf_extract_alpha (&result.pixels, result.format, &alpha, NULL, &job), ==,
                       SF_OK);
      g_assert_cmpint (((uint16_t *) alpha.pixels)[added - 1], ==, 0);
      g_assert_cmpint (((uint16_t *) alpha.pixels)[added], ==, UINT16_MAX);
      g_assert_cmpmem (sf_plane_pixel (&result.pixels, added + WIDTH / 2, HEIGHT / 2),
                       picture.pixels.pixel_size,
                       sf_plane_pixel (&picture.pixels, WIDTH / 2, HEIGHT / 2),
                       picture.pixels.pixel_size);
    }

  return NULL;
}

static void
run_on_formats_at_once (gconstpointer function)
{
  static const char *const encodings[] = { "Y' u8", "Y'A u16", "R'G'B' u8", "RGBA float",
                                           "R~G~B~ half" };
  GThread *threads[SF_COUNT_OF (encodings)];

  for (int i = 0; i < SF_COUNT_OF (threads); i++)
    threads[i] = g_thread_new (NULL, (GThreadFunc) function, (gpointer) encodings[i]);
  for (int i = 0; i < SF_COUNT_OF (threads); i++)
    g_thread_join (threads[i]);
}

int
main (int argc, char **argv)
{
  g_setenv ("SEAMFIELD_MODEL_DIR", "/nonexistent", TRUE);
  g_setenv ("BABL_LUT", "0", TRUE);
  g_test_init (&argc, &argv, NULL);
  babl_init ();
  g_test_add_func ("/filters/settings", test_settings);
  g_test_add_func ("/filters/colors", test_colors);
  g_test_add_data_func ("/filters/distance", measure_disc, run_on_formats_at_once);
  g_test_add_data_func ("/filters/fill", fill_disc, run_on_formats_at_once);
  g_test_add_data_func ("/filters/resize", extend_disc, run_on_formats_at_once);

  return g_test_run ();
}
