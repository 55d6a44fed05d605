#include "msdf/layout.h"

/* In texels. The cells that the outline runs through need the root of 2. Those around them keep the
 * fit from tearing what a shader adds. */
static const double BAND_RADIUS = 2.2;

/* Called for an arc and each bin that it reaches. The bin's first texel is at `origin`. */
typedef void (*BinFunc) (SfMsdfLayout *layout, int bin, const SfArc *arc, SfComplex origin,
                         int channels);

/* The texels along an axis that an arc reaches, in any copy of the grid. */
typedef struct
{
  int first;
  int last;
  int side;
  SfBorder border;
} Span;

void
sf_msdf_layout_clear (SfMsdfLayout *layout)
{
  sf_free (layout->arcs);
  sf_free (layout->starts);
  sf_free (layout->band);
  *layout = (SfMsdfLayout) { 0 };
}

static Span
span_of (double a, double b, double margin, int side, SfBorder border)
{
  const Span span = { (int) ceil (fmin (a, b) - margin), (int) floor (fmax (a, b) + margin), side,
                      border };

  return border == SF_BORDER_WRAP
           ? span
           : (Span) { sf_max (span.first, 0), sf_min (span.last, side - 1), side, border };
}

/* The first texel of the next bin. A tile's last bin may be narrow. */
static int
next_bin (Span span, int texel)
{
  const int own = sf_border_position (texel, span.side, span.border);

  return texel + sf_min (SF_BIN_SIDE - own % SF_BIN_SIDE, span.side - own);
}

/* The most that it strays from its chord, and a little more. */
static double
bulge_of (const SfArc *arc)
{
  const SfComplex chord = arc->end - arc->start;

  return fabsf (arc->curvature) * sf_place_dot (chord, chord) / 7;
}

static void
visit_bins (SfMsdfLayout *layout, const SfArcOutline *outline, const SfArc *arc, BinFunc visit)
{
  const SfGrid *grid = &outline->grid;
  const double margin = layout->reach + bulge_of (arc);
  const Span across =
    span_of (creal (arc->start), creal (arc->end), margin, grid->width, grid->border_x);
  const Span down =
    span_of (cimag (arc->start), cimag (arc->end), margin, grid->height, grid->border_y);

  for (int y = down.first; y <= down.last; y = next_bin (down, y))
    for (int x = across.first; x <= across.last; x = next_bin (across, x))
      {
        const int own_x = sf_border_position (x, grid->width, grid->border_x);
        const int own_y = sf_border_position (y, grid->height, grid->border_y);

        visit (layout, own_y / SF_BIN_SIDE * layout->across + own_x / SF_BIN_SIDE, arc,
               x - own_x % SF_BIN_SIDE + (double) (y - own_y % SF_BIN_SIDE) * I,
               outline->edges.items[arc->edge].channels);
      }
}

static SfStatus
visit_arcs (SfMsdfLayout *layout, const SfArcOutline *outline, BinFunc visit, const SfJob *job)
{
  SfMeter meter = { .job = job };

  for (int i = 0; i < outline->arcs.count; i++)
    {
      visit_bins (layout, outline, &outline->arcs.items[i], visit);
      SF_TRY (sf_meter_poll (&meter, i));
    }

  return SF_OK;
}

static void
count_copy (SfMsdfLayout *layout, int bin, const SfArc *arc, SfComplex origin, int channels)
{
  (void) arc, (void) origin, (void) channels;
  layout->starts[bin] += layout->starts[bin] < INT32_MAX;
}

static SfVector
vector_of (SfComplex place)
{
  return (SfVector) { (float) creal (place), (float) cimag (place) };
}

static void
store_copy (SfMsdfLayout *layout, int bin, const SfArc *arc, SfComplex origin, int channels)
{
  const SfVector start = vector_of (arc->start - origin);
  const SfVector end = vector_of (arc->end - origin);
  const float bulge = (float) bulge_of (arc);

  layout->arcs[--layout->starts[bin]] = (SfBinnedArc) {
    start,
    end,
    vector_of (sf_arc_tangent (arc, -1)),
    vector_of (sf_arc_tangent (arc, 1)),
    { sf_min_float (start.x, end.x) - bulge, sf_min_float (start.y, end.y) - bulge },
    { sf_max_float (start.x, end.x) + bulge, sf_max_float (start.y, end.y) + bulge },
    arc->curvature,
    channels,
  };
}

/* A counting sort, which fills each bin from its end. */
SfStatus
sf_msdf_layout_bins (SfMsdfLayout *layout, const SfArcOutline *outline, float reach,
                     const SfJob *job)
{
  int total = 0;

  layout->reach = reach;
  layout->across = sf_divide_up (outline->grid.width, SF_BIN_SIDE);
  layout->bin_count = layout->across * sf_divide_up (outline->grid.height, SF_BIN_SIDE);
  layout->starts = sf_alloc_zeroed (layout->bin_count + 1, sizeof *layout->starts);
  SF_TRY (layout->starts ? visit_arcs (layout, outline, count_copy, job) : SF_ERROR_MEMORY);

  for (int bin = 0; bin <= layout->bin_count; bin++)
    {
      if (layout->starts[bin] >= INT32_MAX - total)
        return SF_ERROR_MEMORY;

      layout->starts[bin] = total += layout->starts[bin];
    }

  layout->arcs = sf_alloc (total + 1, sizeof *layout->arcs);
  if (!layout->arcs)
    return SF_ERROR_MEMORY;

  layout->arcs[total] = (SfBinnedArc) { 0 };

  return visit_arcs (layout, outline, store_copy, job);
}

static void
mark_around (const SfGrid *grid, SfComplex place, int *entries)
{
  const Span down =
    span_of (cimag (place), cimag (place), BAND_RADIUS, grid->height, grid->border_y);

  for (int y = down.first; y <= down.last; y++)
    {
      const double rise = y - cimag (place);
      const Span across = span_of (creal (place), creal (place),
                                   sqrt (fabs (BAND_RADIUS * BAND_RADIUS - rise * rise)),
                                   grid->width, grid->border_x);

      for (int x = across.first; x <= across.last; x++)
        entries[sf_border_index (grid, x, y)] = 1;
    }
}

static int
entry_at (const SfGrid *grid, const int *entries, int x, int y)
{
  return sf_grid_reaches (grid, x, y) ? entries[sf_border_index (grid, x, y)] : 0;
}

static SfBandEntry
link_entry (const SfGrid *grid, const int *entries, int x, int y)
{
  SfBandEntry entry = { .x = x, .y = y };

  for (int corner = 1; corner < 4; corner++)
    {
      entry.corners[corner - 1] = entry_at (grid, entries, x + corner % 2, y + corner / 2);
      entry.cells[corner - 1] = entry_at (grid, entries, x - corner % 2, y - corner / 2);
    }

  if (!entry.corners[0] || !entry.corners[1] || !entry.corners[2])
    memset (entry.corners, 0, sizeof entry.corners);

  return entry;
}

/* Numbers the texels near the outline from 1, row by row. Returns the number after the last. */
static int
number_entries (const SfArcOutline *outline, int *entries)
{
  const SfGrid *grid = &outline->grid;
  int count = 1;

  for (int i = 0; i < outline->arcs.count; i++)
    {
      const SfArc *arc = &outline->arcs.items[i];
      const int samples = sf_arc_sample_count (arc);

      for (int sample = 0; sample < samples; sample++)
        mark_around (grid, sf_arc_place (arc, (sample + 0.5) / samples), entries);
    }

  for (size_t i = 0; i < sf_grid_area (grid); i++)
    if (entries[i])
      entries[i] = count++;

  return count;
}

SfStatus
sf_msdf_layout_band (SfMsdfLayout *layout, const SfArcOutline *outline, const SfJob *job)
{
  const SfGrid *grid = &outline->grid;
  SF_AUTO_FREE int *entries = sf_alloc_zeroed (sf_grid_area (grid), sizeof (int));

  if (!entries)
    return SF_ERROR_MEMORY;

  const int count = number_entries (outline, entries);

  SF_TRY (sf_meter_advance (&(SfMeter) { .job = job }, 0));
  layout->band_rows = sf_divide_up (count, SF_BAND_ROW);
  layout->band = sf_alloc (layout->band_rows, SF_BAND_ROW * sizeof *layout->band);
  if (!layout->band)
    return SF_ERROR_MEMORY;

  layout->band[0] = (SfBandEntry) { .x = -1 };
  for (int entry = count; entry % SF_BAND_ROW; entry++)
    layout->band[entry] = layout->band[0];

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < grid->height; y++)
    for (int x = 0; x < grid->width; x++)
      if (entries[sf_grid_index (grid, x, y)])
        layout->band[entries[sf_grid_index (grid, x, y)]] = link_entry (grid, entries, x, y);

  return SF_OK;
}
