/* Sets text from a font's sprites, as a game would. */
#include "filters/atlas/font-private.h"

/* A sprite in its place, in pixels of the sheet. */
typedef struct
{
  const SfPlane *pixels; /* RGBA, in 8 or 16 bits */
  double x;
  double y;
} Quad;

typedef struct
{
  GArray *quads;
  double left, top, right, bottom;
} Setting;

static int
by_pair (gconstpointer one, gconstpointer other)
{
  const SfKerningPair *a = one;
  const SfKerningPair *b = other;

  return a->left != b->left ? sf_by_code (&a->left, &b->left) : sf_by_code (&a->right, &b->right);
}

static double
kerning_of (const SfFont *font, gunichar left, gunichar right)
{
  guint at;

  return g_array_binary_search (font->kerning, &(SfKerningPair) { left, right, 0 }, by_pair, &at)
           ? g_array_index (font->kerning, SfKerningPair, at).shift
           : 0;
}

static void
add_quad (Setting *setting, Quad quad)
{
  g_array_append_val (setting->quads, quad);
  setting->left = fmin (setting->left, quad.x);
  setting->top = fmin (setting->top, quad.y);
  setting->right = fmax (setting->right, quad.x + quad.pixels->width);
  setting->bottom = fmax (setting->bottom, quad.y + quad.pixels->height);
}

/* Characters that the font lacks are left out. */
static void
lay_out (const SfFont *font, const char *text, Setting *setting)
{
  gunichar last = 0;
  double x = 0;
  double y = 0;

  for (const char *at = text; *at; at = g_utf8_next_char (at))
    {
      const gunichar code = g_utf8_get_char (at);
      const SfLetter *letter = sf_font_find_letter (font, code);
      const SfSprite *sprite = sf_font_find_sprite (font, code);

      x = code == '\n' ? 0 : x + kerning_of (font, last, code);
      y += code == '\n' ? font->line_height : 0;
      last = code;
      if (letter && sprite)
        add_quad (setting, (Quad) { &sprite->art.pixels, x + letter->left, y + letter->top });

      x += letter ? letter->advance : 0;
      setting->right = fmax (setting->right, x);
      setting->bottom = fmax (setting->bottom, y + font->descent);
    }
}

/* Bilinear, from 0 to 1. The centre of the first pixel is at 0.5. */
static void
sample (const SfPlane *pixels, double x, double y, double rgba[4])
{
  const int left = (int) floor (x - 0.5);
  const int top = (int) floor (y - 0.5);

  for (int row = top; row <= top + 1; row++)
    for (int column = left; column <= left + 1; column++)
      {
        const double weight = (1 - fabs (x - 0.5 - column)) * (1 - fabs (y - 0.5 - row));
        const void *texel = sf_plane_pixel (pixels, CLAMP (column, 0, pixels->width - 1),
                                            CLAMP (row, 0, pixels->height - 1));

        for (int i = 0; i < 4; i++)
          rgba[i] += weight
                     * (pixels->pixel_size == 4 ? ((const guint8 *) texel)[i] / 255.0
                                                : ((const guint16 *) texel)[i] / 65535.0);
      }
}

/* Turns a sample of a field into white with its coverage. */
static void
shade (const SfAtlasRecipe *recipe, double zoom, double rgba[4])
{
  const SfDistanceParams *params = &recipe->distance.params;
  const SfChannel channel = sf_distance_channel (&recipe->distance);
  const double value = channel == SF_CHANNEL_GRAY
                         ? CLAMP (rgba[2], fmin (rgba[0], rgba[1]), fmax (rgba[0], rgba[1]))
                         : rgba[channel - SF_CHANNEL_RED];
  const double depth = (value - params->edge_value) * 2 * params->spread
                       * recipe->sheet.pixel_ratio;

  rgba[0] = rgba[1] = rgba[2] = 1;
  rgba[3] = CLAMP (depth * zoom + 0.5, 0, 1);
}

static void
blend (guint8 *pixel, const double rgba[4])
{
  const double below = pixel[3] / 255.0 * (1 - rgba[3]);
  const double alpha = rgba[3] + below;

  for (int i = 0; i < 3 && alpha > 0; i++)
    pixel[i] = (guint8) lround ((255 * rgba[i] * rgba[3] + pixel[i] * below) / alpha);
  pixel[3] = (guint8) lround (255 * alpha);
}

/* The quad's place counts from the picture's corner. */
static void
draw_quad (Quad quad, const SfAtlasRecipe *recipe, double zoom, const SfPlane *picture)
{
  const gboolean is_field = sf_field_type (&recipe->distance.params) != NULL;
  const int right = MIN ((int) lround ((quad.x + quad.pixels->width) * zoom), picture->width);
  const int bottom = MIN ((int) lround ((quad.y + quad.pixels->height) * zoom), picture->height);

  for (int y = (int) lround (quad.y * zoom); y < bottom; y++)
    for (int x = (int) lround (quad.x * zoom); x < right; x++)
      {
        double rgba[4] = { 0 };

        sample (quad.pixels, (x + 0.5) / zoom - quad.x, (y + 0.5) / zoom - quad.y, rgba);
        if (is_field)
          shade (recipe, zoom, rgba);
        blend (sf_plane_pixel (picture, x, y), rgba);
      }
}

gboolean
sf_font_draw_text (const SfFont *font, const char *text, double size, SfPlane *picture,
                   GError **error)
{
  g_autoptr (GArray) quads = g_array_new (FALSE, FALSE, sizeof (Quad));
  Setting setting = { quads, .top = -font->ascent, .bottom = font->descent };
  const double zoom = size / font->em_size;

  lay_out (font, text, &setting);

  /* The pen starts on a corner of the picture's pixels. */
  const double left = floor (setting.left * zoom);
  const double top = floor (setting.top * zoom);
  const double width = fmin (setting.right * zoom - left, SF_MAX_SIDE);
  const double height = fmin (setting.bottom * zoom - top, SF_MAX_SIDE);

  if (!sf_allocate_plane (picture, sf_round_up (width), sf_round_up (height), 4, error))
    return FALSE;

  memset (picture->pixels, 0, sf_plane_bytes (picture));
  for (const Quad *quad = (Quad *) quads->data; quad < (Quad *) quads->data + quads->len; quad++)
    draw_quad ((Quad) { quad->pixels, quad->x - left / zoom, quad->y - top / zoom }, &font->recipe,
               zoom, picture);

  return TRUE;
}
