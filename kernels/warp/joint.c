/* The mesh rests at the scales that each axis has found alone. The background is already strained
 * as they want it, so here it only resists change.
 *
 * A subject that is only guessed from colours is not solved so, since the guess is often too large.
 */
#include "warp/joint.h"

#include "core/warning.h"
#include "warp/scene-mesh.h"

enum
{
  CELL_COUNT = 1500
};

/* Chosen on photographs of COCO. The first is the limit that each axis has alone, which keeps all
 * of the scene in view. */
static const double LOW_LIMIT = 0.38;
static const double HIGH_LIMIT = 3;

/* A cell of the mesh rests at the mean of its columns, and is pinned if any of them is fixed. */
static void
rest_at (SfMeshSide *side, const SfProfile *profile, const bool *fixed)
{
  for (int i = 0; i < side->count; i++)
    {
      const int first = sf_cell_start (i, side->count, profile->count);
      const int count = sf_column_width (i, side->count, profile->count);

      side->rest[i] = 1e-6; /* a gap may have closed altogether */
      side->is_pinned[i] = fixed && memchr (fixed + first, true, count);
      for (int column = first; column < first + count; column++)
        side->rest[i] += profile->scales[column] / count;

      side->scales[i] = side->rest[i];
    }
}

/* From 0 to 1, so that the second axis comes in gradually as a size is dragged. It goes by the
 * foreground's root mean square strain, and by any small figure that is worse off. */
static double
need_of (const SfSceneMesh *laid)
{
  const SfMesh *mesh = &laid->mesh;
  const double deformed =
    sf_scene_mesh_strained (laid, SF_FIELD_FIGURE, SF_STRAIN_TOLERATED, SF_STRAIN_SEEN);
  double sum = 0;
  double total = 1e-9;

  for (int y = 0; y < mesh->sides[1].count; y++)
    for (int x = 0; x < mesh->sides[0].count; x++)
      {
        sum += mesh->stiffness[y][x] * pow (sf_mesh_strain (mesh, x, y), 2);
        total += mesh->stiffness[y][x];
      }

  return fmax (sf_ramp (sqrt (sum / total), SF_STRAIN_UNSEEN, SF_STRAIN_SEEN),
               sf_ramp (deformed, SF_NOTABLE_DEFORMITY / 4, SF_NOTABLE_DEFORMITY));
}

static void
take_solution (SfMeshSide *side, double need, SfProfile *profile, const bool *fixed)
{
  double factors[SF_MESH_MAX_SIDE];

  for (int i = 0; i < side->count; i++)
    {
      side->scales[i] = side->rest[i] + need * (side->scales[i] - side->rest[i]);
      factors[i] = side->scales[i] / side->rest[i];
    }

  sf_profile_modulate (profile, factors, side->count, fixed);
}

unsigned
sf_warp_solve_joint (SfProfile *profiles, const bool *const *fixed, const SfScene *scene,
                     double rigidity)
{
  SfSceneMesh laid;
  SfMesh *mesh = &laid.mesh;

  sf_scene_mesh_lay (&laid, scene, &(SfRect) { .end = { 1, 1 } }, CELL_COUNT, rigidity);
  for (int axis = 0; axis < 2; axis++)
    rest_at (&mesh->sides[axis], &profiles[axis], fixed[axis]);

  const double need = need_of (&laid);

  if (need == 0)
    return 0;

  for (int y = 0; y < mesh->sides[1].count; y++)
    for (int x = 0; x < mesh->sides[0].count; x++)
      {
        mesh->sides[0].tether[x] += laid.cells[y][x][SF_FIELD_STIFFNESS];
        mesh->sides[1].tether[y] += laid.cells[y][x][SF_FIELD_STIFFNESS];
      }

  sf_mesh_limit (mesh, LOW_LIMIT, HIGH_LIMIT);
  sf_mesh_solve (mesh);
  for (int axis = 0; axis < 2; axis++)
    take_solution (&mesh->sides[axis], need, &profiles[axis], fixed[axis]);

  return sf_scene_mesh_deforms_figures (&laid) ? SF_WARNING_FIGURE_SQUEEZED : 0;
}
