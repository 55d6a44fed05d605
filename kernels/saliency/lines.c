/* Each cell on a clean edge votes for the lines through it that have about its direction. A line
 * with many votes is then walked, and its stretches with few gaps are kept. */
#include "saliency/saliency.h"

#include "core/memory.h"

enum
{
  ANGLES = 240,      /* in half a turn */
  NO_EDGE = 255,     /* in place of an angle */
  VOTE_SPREAD = 4,   /* angles to each side */
  WALK_TOLERANCE = 9 /* angles */
};

static const float OFFSET_STEP = 1.5f; /* cells */
static const float FAINTEST = 4;       /* squared levels per cell */
static const float LEAST_COHERENCE = 0.7f;

/* A line is this share of half the diagonal long, and this many cells, at least. */
static const float SHORTEST_SHARE = 0.3f;
static const float SHORTEST_LINE = 24;
static const float LEAST_VOTES = 0.4f;   /* for each cell of the shortest line */
static const float LEAST_SUPPORT = 0.7f; /* the share of a line's cells that lie on an edge */

typedef struct
{
  SfThumbnail *thumbnail;
  uint8_t *angles; /* of each cell's normal */
  float cosines[ANGLES];
  float sines[ANGLES];
  float radius;    /* half the diagonal */
  int offsets;     /* from the middle of the picture, along the normal */
  uint16_t *votes; /* [angle][offset] */
} Search;

static float
shortest_line (const Search *search)
{
  return sf_max_float (SHORTEST_SHARE * search->radius, SHORTEST_LINE);
}

static float
strength_at (const SfThumbnail *thumbnail, size_t index)
{
  return sf_thumbnail_value (&thumbnail->xx, index) + sf_thumbnail_value (&thumbnail->yy, index);
}

static int
angle_at (const SfThumbnail *thumbnail, size_t index)
{
  const float strength = strength_at (thumbnail, index);
  const float cosine = sf_thumbnail_value (&thumbnail->xx, index)
                       - sf_thumbnail_value (&thumbnail->yy, index);
  const float sine = 2 * sf_thumbnail_value (&thumbnail->xy, index);

  if (strength < FAINTEST || cosine * cosine + sine * sine < sf_square (LEAST_COHERENCE * strength))
    return NO_EDGE;

  return (int) (atan2f (sine, cosine) * (ANGLES / (2 * (float) M_PI)) + ANGLES + 0.5f) % ANGLES;
}

/* Non-maximum suppression across the edge. Without it, a soft edge would give many lines. */
static bool
is_local_maximum (const Search *search, size_t index, int angle)
{
  const SfThumbnail *thumbnail = search->thumbnail;
  const ptrdiff_t across = lrintf (search->cosines[angle])
                           + lrintf (search->sines[angle]) * thumbnail->width;

  return strength_at (thumbnail, index) >= strength_at (thumbnail, index + across)
         && strength_at (thumbnail, index) >= strength_at (thumbnail, index - across);
}

static void
vote (Search *search, int x, int y, int own_angle)
{
  const float from_middle[2] = { (float) x - (float) search->thumbnail->width / 2,
                                 (float) y - (float) search->thumbnail->height / 2 };

  for (int i = -VOTE_SPREAD; i <= VOTE_SPREAD; i++)
    {
      const int angle = (own_angle + i + ANGLES) % ANGLES;
      const float offset = from_middle[0] * search->cosines[angle]
                           + from_middle[1] * search->sines[angle];

      search->votes[angle * search->offsets + (int) ((offset + search->radius) / OFFSET_STEP)]++;
    }
}

static void
collect_votes (Search *search)
{
  const SfThumbnail *thumbnail = search->thumbnail;

  memset (search->angles, NO_EDGE, sf_plane_area (&thumbnail->colors));

  for (int y = 1; y < thumbnail->height - 1; y++)
    for (int x = 1; x < thumbnail->width - 1; x++)
      {
        const size_t index = (size_t) y * thumbnail->width + x;
        const int angle = search->angles[index] = angle_at (thumbnail, index);

        if (angle != NO_EDGE && is_local_maximum (search, index, angle))
          vote (search, x, y, angle);
      }
}

static bool
is_peak (const Search *search, int angle, int offset)
{
  const int votes = search->votes[angle * search->offsets + offset];

  if ((float) votes < LEAST_VOTES * shortest_line (search))
    return false;

  for (int a = sf_max (angle - 2, 0); a <= sf_min (angle + 2, ANGLES - 1); a++)
    for (int o = sf_max (offset - 1, 0); o <= sf_min (offset + 1, search->offsets - 1); o++)
      if (search->votes[a * search->offsets + o] > votes)
        return false;

  return true;
}

static bool
supports (const Search *search, float x, float y, int angle)
{
  const SfThumbnail *thumbnail = search->thumbnail;

  if (x < 0 || y < 0 || x >= (float) thumbnail->width || y >= (float) thumbnail->height)
    return false;

  const int found = search->angles[(size_t) y * thumbnail->width + (size_t) x];
  const int turn = sf_abs (found - angle);

  return found != NO_EDGE && sf_min (turn, ANGLES - turn) <= WALK_TOLERANCE;
}

static float
length_of (const SfStraightEdge *line)
{
  return hypotf (line->to[0] - line->from[0], line->to[1] - line->from[1]);
}

/* When the list is full, the shortest line makes way. */
static void
keep_line (SfThumbnail *thumbnail, const SfStraightEdge *line)
{
  SfStraightEdge *shortest = thumbnail->lines;

  if (thumbnail->line_count < SF_THUMBNAIL_MAX_LINES)
    {
      thumbnail->lines[thumbnail->line_count++] = *line;
      return;
    }

  for (int i = 1; i < thumbnail->line_count; i++)
    shortest = length_of (&thumbnail->lines[i]) < length_of (shortest) ? &thumbnail->lines[i]
                                                                       : shortest;

  if (length_of (line) > length_of (shortest))
    *shortest = *line;
}

static void
walk (const Search *search, int angle, int offset_index)
{
  const float offset = ((float) offset_index + 0.5f) * OFFSET_STEP - search->radius;
  const float along[2] = { -search->sines[angle], search->cosines[angle] };
  const float foot[2] = { (float) search->thumbnail->width / 2 + 0.5f + offset * along[1],
                          (float) search->thumbnail->height / 2 + 0.5f - offset * along[0] };
  const int widest_gap = (int) (shortest_line (search) / 5);
  const int reach = (int) search->radius + widest_gap + 1;
  SfStraightEdge line = { 0 };
  int support = 0;
  int gap = 0;

  for (int step = -reach; step <= reach; step++)
    {
      const float point[2] = { foot[0] + (float) step * along[0],
                               foot[1] + (float) step * along[1] };

      if (supports (search, point[0], point[1], angle))
        {
          if (support++ == 0)
            memcpy (line.from, point, sizeof point);
          memcpy (line.to, point, sizeof point);
          gap = 0;
        }
      else if (++gap == widest_gap)
        {
          if ((float) support
              >= sf_max_float (shortest_line (search), LEAST_SUPPORT * length_of (&line)))
            keep_line (search->thumbnail, &line);
          support = 0;
        }
    }
}

SfStatus
sf_find_lines (SfThumbnail *thumbnail)
{
  const float radius = hypotf ((float) thumbnail->width, (float) thumbnail->height) / 2 + 1;
  const int offsets = (int) (2 * radius / OFFSET_STEP) + 1;
  SF_AUTO_FREE uint8_t *angles = sf_alloc (sf_plane_area (&thumbnail->colors), 1);
  SF_AUTO_FREE uint16_t *votes = sf_alloc_zeroed ((size_t) ANGLES * offsets, sizeof *votes);
  Search search = { thumbnail, angles, .radius = radius, .offsets = offsets, .votes = votes };

  if (!angles || !votes)
    return SF_ERROR_MEMORY;

  for (int angle = 0; angle < ANGLES; angle++)
    {
      search.cosines[angle] = (float) cos (M_PI * angle / ANGLES);
      search.sines[angle] = (float) sin (M_PI * angle / ANGLES);
    }

  collect_votes (&search);

  for (int angle = 0; angle < ANGLES; angle++)
    for (int offset = 0; offset < offsets; offset++)
      if (is_peak (&search, angle, offset))
        walk (&search, angle, offset);

  return SF_OK;
}
