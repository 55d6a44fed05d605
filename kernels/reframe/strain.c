/* The solver holds figures very stiff, so that the background is strained first. What strain is
 * then left in them is judged more mildly up to where it starts to show, and harshly beyond.
 *
 * The numbers were chosen on 66 photographs of COCO, by their scores and by eye.
 */
#include "reframe/strain.h"

#include "core/warning.h"

/* Stiffnesses, in the unit of SF_FIELD_STIFFNESS: for the solver, and for the judgement. */
static const double PROTECTED = 1e6;
static const double TETHER = 0.02;
static const double JUDGED[SF_FIELD_COUNT] = { [SF_FIELD_STIFFNESS] = 1,
                                               [SF_FIELD_SUBJECT] = 6,
                                               [SF_FIELD_FIGURE] = 20,
                                               [SF_FIELD_PROTECTED] = 1e5 };

static const double ANY_WARP_COST = 0.14; /* so that a plain crop wins where it is as good */
static const double STRETCH_COST = 3; /* however plain the sky, the rest must not become a strip */
static const double ENERGY_COST = 0.15;
static const double SQUARED_ENERGY_COST = 0.1;
static const double DEFORMITY_COST = 5; /* for a picture full of figures with the next strain */
static const double INTOLERABLE = 0.25;
static const double PROTECTED_TOLERANCE = 0.03;
static const double NOTABLE_STRETCHING = 0.2; /* stiffness times area, strained by half or more */

typedef struct
{
  double low_limit; /* as sf_mesh_limit() takes them */
  double high_limit;
  double energy_weight;
} Caution;

/* Without the network, anything may be a figure. */
static const Caution SEEING = { 0.45, 2.8, 1 };
static const Caution BLIND = { 0.7, 1.3, 6 };

static double
energy_of (const SfSceneMesh *laid)
{
  const SfMesh *mesh = &laid->mesh;
  double energy = 0;

  for (int y = 0; y < mesh->sides[1].count; y++)
    for (int x = 0; x < mesh->sides[0].count; x++)
      {
        const double strain = sf_mesh_strain (mesh, x, y);

        for (SfField field = 0; field < SF_FIELD_COUNT; field++)
          energy += JUDGED[field] * laid->cells[y][x][field] * strain * strain;
      }

  for (const SfMeshSide *side = mesh->sides; side < mesh->sides + 2; side++)
    for (int i = 1; i < side->count; i++)
      {
        const double step = side->scales[i] - side->scales[i - 1];

        energy += side->smoothness[i] * step * step / (side->scales[i] * side->scales[i - 1]);
      }

  return energy;
}

double
sf_strain_floor (double stretch)
{
  return ANY_WARP_COST + STRETCH_COST * pow (log (stretch), 4);
}

static SfStrain
judge (const SfSceneMesh *laid, double stretch, const Caution *caution)
{
  const double energy = energy_of (laid);
  const double deformity =
    sf_scene_mesh_strained (laid, SF_FIELD_FIGURE, SF_STRAIN_TOLERATED, INTOLERABLE);
  const double broken =
    sf_scene_mesh_strained (laid, SF_FIELD_PROTECTED, PROTECTED_TOLERANCE, INTOLERABLE);
  const double stretching = sf_scene_mesh_strained (laid, SF_FIELD_STIFFNESS, log (1.5), log (2));

  return (SfStrain) {
    .cost = sf_strain_floor (stretch) + DEFORMITY_COST * deformity
            + caution->energy_weight * (ENERGY_COST + SQUARED_ENERGY_COST * energy) * energy,
    .warnings = (sf_scene_mesh_deforms_figures (laid) ? SF_WARNING_FIGURE_SQUEEZED : 0)
                | (broken > 0 ? SF_WARNING_PROTECTION : 0)
                | (stretching > NOTABLE_STRETCHING ? SF_WARNING_SCENE_STRETCHED : 0),
  };
}

SfStrain
sf_strain_minimize (SfSceneMesh *laid, const SfScene *scene, const SfWarpTask *task)
{
  const double means[2] = { sqrt (task->stretch), 1 / sqrt (task->stretch) };
  const Caution *caution = scene->is_detected ? &SEEING : &BLIND;
  SfMesh *mesh = &laid->mesh;

  sf_scene_mesh_lay (laid, scene, &task->crop, task->cell_count, task->rigidity);

  for (int axis = 0; axis < 2; axis++)
    for (int i = 0; i < mesh->sides[axis].count; i++)
      {
        mesh->sides[axis].rest[i] = means[axis];
        mesh->sides[axis].tether[i] = TETHER / mesh->sides[axis].count;
      }

  for (int y = 0; y < mesh->sides[1].count; y++)
    for (int x = 0; x < mesh->sides[0].count; x++)
      mesh->stiffness[y][x] += laid->cells[y][x][SF_FIELD_STIFFNESS]
                               + PROTECTED * laid->cells[y][x][SF_FIELD_PROTECTED];

  /* What the user has protected is no guess, and may have all the room there is. */
  const Caution *limits = scene->has_protection ? &SEEING : caution;

  sf_mesh_limit (mesh, limits->low_limit, limits->high_limit);
  sf_mesh_solve (mesh);

  return judge (laid, task->stretch, caution);
}
