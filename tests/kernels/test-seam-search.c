/* Holds each seam to a textbook search, which shares no code with the engine. */
#include <stdlib.h>
#include <string.h>

#include "core/sample.h"
#include "pictures.h"
#include "retarget/plan.h"

typedef struct
{
  SfPlane pixels; /* carved in place, so its rows keep their pitch */
  int width;
  SfRetargetParams params;
} Textbook;

static int
difference (const Textbook *book, int ax, int ay, int bx, int by)
{
  const uint8_t *a = (uint8_t *) pixel_at (&book->pixels, CLAMP (ax, 0, book->width - 1), ay);
  const uint8_t *b = (uint8_t *) pixel_at (&book->pixels, CLAMP (bx, 0, book->width - 1), by);

  return abs (a[0] - b[0]) + abs (a[1] - b[1]) + abs (a[2] - b[2]) + abs (a[3] - b[3]);
}

/* Of pixel (x, y) in a seam that came from column `from`. */
static int64_t
cost (const Textbook *book, int x, int y, int from)
{
  const int across = difference (book, x - 1, y, x + 1, y);
  const int sideways = from != x ? 4 * (int) book->params.rigidity : 0;

  if (book->params.energy == SF_ENERGY_GRADIENT)
    return across + sideways + difference (book, x, y, x, MAX (y - 1, 0))
           + difference (book, x, y, x, MIN (y + 1, book->pixels.height - 1));

  return across + sideways + (from != x ? difference (book, x, y - 1, from, y) : 0);
}

static int64_t
cheapest_seam (const Textbook *book)
{
  g_autofree int64_t *before = g_new (int64_t, book->width);
  g_autofree int64_t *row = g_new (int64_t, book->width);
  int64_t best = INT64_MAX;

  for (int x = 0; x < book->width; x++)
    row[x] = cost (book, x, 0, x);

  for (int y = 1; y < book->pixels.height; y++)
    {
      SF_SWAP (before, row);
      for (int x = 0; x < book->width; x++)
        {
          row[x] = INT64_MAX;
          for (int from = MAX (x - 1, 0); from <= MIN (x + 1, book->width - 1); from++)
            row[x] = MIN (row[x], before[from] + cost (book, x, y, from));
        }
    }

  for (int x = 0; x < book->width; x++)
    best = MIN (best, row[x]);

  return best;
}

/* Returns what the seam cost. */
static int64_t
remove_seam (Textbook *book, const int32_t *seam)
{
  int64_t total = 0;

  for (int y = 0; y < book->pixels.height; y++)
    {
      const int from = seam[MAX (y - 1, 0)];

      g_assert_true (seam[y] >= 0 && seam[y] < book->width && abs (seam[y] - from) <= 1);
      total += cost (book, seam[y], y, from);
    }

  book->width--;
  for (int y = 0; y < book->pixels.height; y++)
    memmove (pixel_at (&book->pixels, seam[y], y), pixel_at (&book->pixels, seam[y] + 1, y),
             sizeof (uint32_t) * (book->width - seam[y]));

  return total;
}

/* Replays the engine's seams, and compares what they leave with the engine's own result. */
static int64_t
replay (int width, int height, int count, uint32_t mask, SfRetargetParams params, uint64_t seed)
{
  SF_AUTO_PICTURE picture = noise_picture (width, height, mask, seed);
  SF_AUTO_PICTURE copy = noise_picture (width, height, mask, seed);
  SF_AUTO_PLAN plan = plan_for (&picture, params);
  AUTO_RESIZED resized = resize_plan (plan, &picture, width - count, height);
  const SfSeams *seams = count > 0 ? plan->route.passes->items[0].seams : NULL;
  Textbook book = { copy.guide, width, params };
  int64_t total = 0;

  for (int i = 0; i < count; i++)
    {
      if (params.search == SF_SEARCH_EXACT)
        g_assert_cmpint (seams->costs[i], ==, cheapest_seam (&book));

      g_assert_cmpint (seams->costs[i], ==,
                       remove_seam (&book, seams->positions + (size_t) i * height));
      total += seams->costs[i];
    }

  for (int y = 0; y < height; y++)
    for (int x = 0; x < book.width; x++)
      g_assert_cmphex (*pixel_at (&picture.guide, (int) *pixel_at (&resized.origins, x, y), 0), ==,
                       *pixel_at (&book.pixels, x, y));

  return total;
}

static void
test_random_seams (const void *data)
{
  const SfSearch search = GPOINTER_TO_INT (data);
  uint64_t seed = 1;

  for (int i = 0; i < 40; i++)
    {
      const SfRetargetParams params = {
        .method = SF_METHOD_SEAMS, .search = search, .energy = i % 2, .rigidity = i % 3 ? 0 : i
      };
      const int width = sf_random_between (&seed, 2, search == SF_SEARCH_EXACT ? 70 : 700);
      const int height = sf_random_between (&seed, 1, 40);

      replay (width, height, sf_random_between (&seed, 1, width - 1), i % 4 < 2 ? ~0u : 0x0103,
              params, seed);
    }
}

static void
test_fast_is_nearly_as_cheap (void)
{
  const int64_t exact =
    replay (400, 80, 100, 0x3f3f3f,
            (SfRetargetParams) { .method = SF_METHOD_SEAMS, .search = SF_SEARCH_EXACT }, 7);
  const int64_t fast =
    replay (400, 80, 100, 0x3f3f3f,
            (SfRetargetParams) { .method = SF_METHOD_SEAMS, .search = SF_SEARCH_FAST }, 7);

  g_assert_cmpfloat ((double) fast / (double) exact, <, 1.15);
}

static void
test_tallest_picture (void)
{
  replay (4, SF_MAX_SIDE, 1, ~0u,
          (SfRetargetParams) { .method = SF_METHOD_SEAMS,
                               .search = SF_SEARCH_EXACT,
                               .energy = SF_ENERGY_GRADIENT,
                               .rigidity = 100 },
          1);
}

void
add_seam_search_tests (void)
{
  g_test_add_data_func ("/seam/search/exact-is-cheapest", GINT_TO_POINTER (SF_SEARCH_EXACT),
                        test_random_seams);
  g_test_add_data_func ("/seam/search/fast-costs-are-true", GINT_TO_POINTER (SF_SEARCH_FAST),
                        test_random_seams);
  g_test_add_func ("/seam/search/fast-is-nearly-as-cheap", test_fast_is_nearly_as_cheap);
  g_test_add_func ("/seam/search/tallest-picture", test_tallest_picture);
}
