#include "fills.h"

#include "core/sample.h"

Holed
holed_new (int width, int height, Painter painter)
{
  Holed holed;

  assert_ok (sf_plane_init (&holed.truth, width, height, 4));
  assert_ok (sf_plane_init (&holed.roles, width, height, 1));
  give_role (&holed, SF_FILL_MATERIAL, 0, 0, width, height);

  for (int i = 0; i < width * height; i++)
    ((uint32_t *) holed.truth.pixels)[i] = painter (i % width, i / width);

  return holed;
}

void
holed_clear (Holed *holed)
{
  sf_plane_clear (&holed->truth);
  sf_plane_clear (&holed->roles);
}

void
give_role (Holed *holed, SfFillRole role, int left, int top, int width, int height)
{
  for (int y = top; y < top + height; y++)
    memset (sf_plane_pixel (&holed->roles, left, y), role, width);
}

void
cut_disc (Holed *holed, int center_x, int center_y, int radius)
{
  for (int y = 0; y < holed->roles.height; y++)
    for (int x = 0; x < holed->roles.width; x++)
      if (hypot (x - center_x, y - center_y) < radius)
        give_role (holed, SF_FILL_HOLE, x, y, 1, 1);
}

SfFillRole
role_of (const Holed *holed, int x, int y)
{
  return *(const uint8_t *) sf_plane_pixel (&holed->roles, x, y);
}

uint32_t
paint_noise (int x, int y)
{
  uint64_t state = x + ((uint64_t) y << 32);

  return (uint32_t) sf_random (&state) | 0xff000000;
}

SfPlane
holed_guide (const Holed *holed)
{
  const uint8_t *roles = holed->roles.pixels;
  SfPlane guide;

  assert_ok (sf_plane_copy (&guide, &holed->truth));
  for (size_t i = 0; i < sf_plane_area (&guide); i++)
    if (roles[i] == SF_FILL_HOLE || roles[i] == SF_FILL_ABSENT)
      ((uint32_t *) guide.pixels)[i] = 0xffff00ff;

  return guide;
}

SfFill *
solve_holed (const Holed *holed, SfFillParams params)
{
  SF_AUTO_PLANE guide = holed_guide (holed);
  SfFill *fill;

  assert_ok (sf_fill_solve (&fill, &guide, &holed->roles, &params,
                            &(SfJob) { .backend = SF_BACKEND_CPU, .threads = 1 }));

  for (int y = 0; y < guide.height; y++)
    for (int x = 0; x < guide.width; x++)
      {
        int from_x = x;
        int from_y = y;
        const bool is_hole = role_of (holed, x, y) == SF_FILL_HOLE;

        g_assert_cmpint (sf_fill_locate (fill, &from_x, &from_y), ==, is_hole);
        g_assert_true (is_hole ? role_of (holed, from_x, from_y) == SF_FILL_MATERIAL
                               : from_x == x && from_y == y);
      }

  return fill;
}

SfPlane
fill_holed (const Holed *holed, SfFillParams params)
{
  SF_AUTO_FILL fill = solve_holed (holed, params);
  SfPlane result = holed_guide (holed);

  assert_ok (sf_fill_render (fill, &result, &SF_FILL_GUIDE_ENCODING, &(SfJob) { .threads = 1 }));

  return result;
}
