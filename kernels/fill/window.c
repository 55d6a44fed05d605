/* Which holes belong together, and the part of the picture that each group looks at. */
#include "core/box.h"
#include "fill/solver.h"

/* The window's margin is this many pixels and a share of the hole's size. */
static const int LEAST_MARGIN = 128;
static const double MARGIN_SHARE = 0.6;

/* A hole with picture all around it gets better colours from nearer material. */
static const int NEAR_MARGIN = 32;
static const double NEAR_SHARE = 0.4;

/* Holes whose bounds are closer than this are solved together. */
static const int LEAST_GAP = 32;

static double
size_of (SfBox box)
{
  return sqrt ((double) box.width * box.height);
}

SfBox
sf_fill_window (SfBox hole, SfBox source, SfBox picture)
{
  const int margin = LEAST_MARGIN + (int) (MARGIN_SHARE * size_of (hole));

  return sf_box_grow (sf_box_unite (sf_box_grow (hole, margin, picture), source), 0, picture);
}

double
sf_fill_bytes (SfBox window, double hole_area)
{
  /* The tiles of a round hole; those of a scratch take more for its area, but that is small. */
  const double tiled = hole_area + 64 * sqrt (hole_area);
  const double solving = 8.2 * window.width * window.height + 8 * tiled;
  const double rendering = 69 * tiled;

  return fmax (solving, rendering);
}

/* The bounds of the pixels in a box that have a role. */
static SfBox
find_role (const SfPlane *roles, SfBox box, SfFillRole role)
{
  SfBox bounds = { 0 };

  for (int y = box.top; y < box.top + box.height; y++)
    {
      const uint8_t *row = sf_plane_pixel (roles, box.left, y);
      const uint8_t *first = memchr (row, role, box.width);

      if (!first)
        continue;

      const uint8_t *last = row + box.width - 1;

      while (*last != role)
        last--;
      bounds = sf_box_unite (bounds, (SfBox) { box.left + (int) (first - row), y,
                                               (int) (last - first) + 1, 1 });
    }

  return bounds;
}

static bool
are_close (SfBox a, SfBox b)
{
  const SfBox both = sf_box_unite (a, b);

  return both.width < a.width + b.width + LEAST_GAP
         && both.height < a.height + b.height + LEAST_GAP;
}

/* Adds a box to the groups, and joins all that it brings close. False if they are too many. */
static bool
add_box (SfHoleGroups *groups, SfBox box)
{
  for (int i = 0; i < groups->count; i++)
    if (are_close (box, groups->bounds[i]))
      {
        box = sf_box_unite (box, groups->bounds[i]);
        groups->bounds[i] = groups->bounds[--groups->count];
        i = -1;
      }

  if (groups->count == SF_MOST_PARTS)
    return false;

  groups->bounds[groups->count++] = box;

  return true;
}

SfHoleGroups
sf_fill_group_holes (const SfPlane *roles)
{
  SfHoleGroups groups = { 0 };

  for (int y = 0; y < roles->height; y++)
    {
      const uint8_t *row = sf_plane_row (roles, y);
      const uint8_t *const row_end = row + roles->width;

      for (const uint8_t *first, *end = row; (first = memchr (end, SF_FILL_HOLE, row_end - end));)
        {
          for (end = first; end < row_end && *end == SF_FILL_HOLE;)
            end++;

          /* A shower of specks is quicker done at once. */
          if (!add_box (&groups, (SfBox) { (int) (first - row), y, (int) (end - first), 1 }))
            return (SfHoleGroups) { 1, { find_role (roles, sf_plane_box (roles), SF_FILL_HOLE) } };
        }
    }

  return groups;
}

static SfBox
near_window (SfBox hole, SfBox picture)
{
  const SfBox rim = sf_box_grow (hole, 1, picture);
  const int margin = sf_max (LEAST_MARGIN, NEAR_MARGIN + (int) (NEAR_SHARE * size_of (hole)));

  return rim.width == hole.width + 2 && rim.height == hole.height + 2
           ? sf_box_grow (hole, margin, picture)
           : sf_fill_window (hole, (SfBox) { 0 }, picture);
}

static SfStatus
find_window (SfFillPart *part, const SfPlane *roles, bool has_source)
{
  const SfBox picture = sf_plane_box (roles);

  part->width = roles->width;
  part->window = near_window (part->bounds, picture);

  const SfBox near = find_role (roles, part->window, SF_FILL_MATERIAL);

  if (!has_source && sf_min (near.width, near.height) >= LEAST_MARGIN / 2)
    return SF_OK;

  const SfBox material = find_role (roles, picture, SF_FILL_MATERIAL);

  part->window = sf_fill_window (part->bounds, material, picture);

  return material.width > 0 ? SF_OK : SF_ERROR_NO_MATERIAL;
}

SfStatus
sf_fill_find_parts (SfFill *fill, const SfPlane *roles, bool has_source)
{
  const SfHoleGroups groups = sf_fill_group_holes (roles);

  for (; fill->count < groups.count; fill->count++)
    {
      fill->parts[fill->count].bounds = groups.bounds[fill->count];
      SF_TRY (find_window (&fill->parts[fill->count], roles, has_source));
    }

  return fill->count > 0 ? SF_OK : SF_ERROR_NO_HOLE;
}
