/* What is stretched decides whether a warp shows, more than how far. The solver holds all that is
 * rigid very stiff, so that the strain goes into sky, water, grass and blur. A warp that leaves any
 * to be seen in the rest, or draws a strip out into streaks, then costs more than a crop.
 *
 * The numbers were chosen on the training photographs, by their scores and by eye.
 */
#include "reframe/costs.h"

/* The solver's stiffnesses, in the unit of SF_FIELD_STIFFNESS. */
static const double PROTECTED = 1e6;
static const double OBJECT = 600;
static const double RIGID = 100;
static const double TETHER = 0.02;

static const double ANY_WARP_COST = 0.1; /* so that a plain crop wins where it is as good */
static const double STRETCH_COST = 0.15; /* times the squared logarithm of the whole stretch */
static const double ENERGY_COST = 0.25;
static const double WARNING_COST = 2;
static const double STREAK_COST = 2.5; /* for each unit of strain past the most */

/* What a picture that is full of a field costs, as its strain goes from one bound to the other. */
static const struct
{
  SfField field;
  double from;
  double to;
  double cost;
} DEFORMITIES[] = {
  { SF_FIELD_RIGID, SF_STRAIN_UNSEEN, 2 * SF_STRAIN_SEEN, 1.2 },
  { SF_FIELD_OBJECT, 0.02, SF_STRAIN_SEEN, 4 },
  { SF_FIELD_FIGURE, SF_STRAIN_UNSEEN, SF_STRAIN_SEEN, 2.5 },
};

/* Strains. */
static const double MOST_STRAIN = 0.95;
static const double PROTECTED_TOLERANCE = 0.03;
static const double NOTABLE_STRAIN = 0.6;

/* A warning is worth it if so much of the stiffness is notably strained, or so much that is rigid
 * visibly. */
static const double NOTABLE_STRETCHING = 0.2;
static const double NOTABLE_DEFORMITY = 0.1;

/* The limits of the scales, as sf_mesh_limit() takes them. The wide ones are for a warp that has no
 * alternative, or makes room for what the user has protected. */
static const double NARROW_LIMITS[2] = { 0.6, 1.9 };
static const double WIDE_LIMITS[2] = { 0.45, 2.8 };

static double
energy_of (const SfSceneMesh *laid, double *greatest_strain)
{
  const SfMesh *mesh = &laid->mesh;
  double energy = 0;

  *greatest_strain = 0;
  for (int y = 0; y < mesh->sides[1].count; y++)
    for (int x = 0; x < mesh->sides[0].count; x++)
      {
        const double strain = sf_mesh_strain (mesh, x, y);

        energy += laid->cells[y][x][SF_FIELD_STIFFNESS] * strain * strain;
        *greatest_strain = fmax (*greatest_strain, strain);
      }

  for (const SfMeshSide *side = mesh->sides; side < mesh->sides + 2; side++)
    for (int i = 1; i < side->count; i++)
      {
        const double step = side->scales[i] - side->scales[i - 1];

        energy += side->smoothness[i] * step * step / (side->scales[i] * side->scales[i - 1]);
      }

  return energy;
}

static bool
has_wide_limits (const SfReframeTask *task)
{
  return !task->may_crop || task->has_crop || task->scene->has_protection;
}

/* Within the narrow limits, some cell is strained at least as much as the whole. */
double
sf_strain_floor (const SfReframeTask *task, double stretch)
{
  const double strain = fabs (log (stretch));

  return strain > MOST_STRAIN && !has_wide_limits (task)
           ? INFINITY
           : ANY_WARP_COST + STRETCH_COST * strain * strain;
}

/* Without the network, all detail is rigid, which is too much to warn of. */
static unsigned
warnings_of (const SfSceneMesh *laid, bool is_detected)
{
  const bool is_stretched =
    sf_scene_mesh_strained (laid, SF_FIELD_STIFFNESS, NOTABLE_STRAIN, MOST_STRAIN)
      > NOTABLE_STRETCHING
    || (is_detected
        && sf_scene_mesh_strained (laid, SF_FIELD_RIGID, SF_STRAIN_SEEN, 3 * SF_STRAIN_SEEN)
             > NOTABLE_DEFORMITY);

  return (sf_scene_mesh_deforms_figures (laid) ? SF_WARNING_FIGURE_SQUEEZED : 0)
         | (is_stretched ? SF_WARNING_SCENE_STRETCHED : 0);
}

static SfStrain
judge (const SfSceneMesh *laid, bool is_detected, double floor)
{
  double greatest_strain;
  const double energy = energy_of (laid, &greatest_strain);
  const double broken =
    sf_scene_mesh_strained (laid, SF_FIELD_PROTECTED, PROTECTED_TOLERANCE, SF_STRAIN_SEEN);
  const unsigned warnings = warnings_of (laid, is_detected)
                            | (broken > 0 ? SF_WARNING_PROTECTION : 0);
  double cost = floor + ENERGY_COST * energy + PROTECTED * broken + WARNING_COST * (warnings != 0)
                + STREAK_COST * fmax (greatest_strain - MOST_STRAIN, 0);

  for (int i = 0; i < SF_COUNT_OF (DEFORMITIES); i++)
    cost +=
      DEFORMITIES[i].cost
      * sf_scene_mesh_strained (laid, DEFORMITIES[i].field, DEFORMITIES[i].from, DEFORMITIES[i].to);

  return (SfStrain) { cost, warnings };
}

SfStrain
sf_strain_minimize (SfSceneMesh *laid, const SfReframeTask *task, const SfInterval *crop,
                    int cell_count)
{
  const SfRect rect = sf_crop_rect (task, crop);
  const double stretch = sf_crop_stretch (task, crop);
  const double means[2] = { sqrt (stretch), 1 / sqrt (stretch) };
  const double *limits = has_wide_limits (task) ? WIDE_LIMITS : NARROW_LIMITS;
  SfMesh *mesh = &laid->mesh;

  sf_scene_mesh_lay (laid, task->scene, &rect, cell_count, task->rigidity);

  for (int axis = 0; axis < 2; axis++)
    for (int i = 0; i < mesh->sides[axis].count; i++)
      {
        mesh->sides[axis].rest[i] = means[axis];
        mesh->sides[axis].tether[i] = TETHER / mesh->sides[axis].count;
      }

  for (int y = 0; y < mesh->sides[1].count; y++)
    for (int x = 0; x < mesh->sides[0].count; x++)
      mesh->stiffness[y][x] += laid->cells[y][x][SF_FIELD_STIFFNESS]
                               + RIGID * laid->cells[y][x][SF_FIELD_RIGID]
                               + OBJECT * laid->cells[y][x][SF_FIELD_OBJECT]
                               + PROTECTED * laid->cells[y][x][SF_FIELD_PROTECTED];

  sf_mesh_limit (mesh, limits[0], limits[1]);
  sf_mesh_solve (mesh);

  return judge (laid, task->scene->is_detected, sf_strain_floor (task, stretch));
}
