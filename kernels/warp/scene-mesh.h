/* A mesh that is laid over a part of a scene. A cell's strain is how unevenly it is scaled:
 * |a - b| / sqrt(a b), which is about the logarithm of a / b.
 */
#pragma once

#include "scene/scene.h"
#include "warp/mesh.h"

/* Strains that nobody sees in a figure, that few do, and that anybody does; chosen by eye. */
#define SF_STRAIN_UNSEEN 0.06
#define SF_STRAIN_TOLERATED 0.11
#define SF_STRAIN_SEEN 0.14

/* So much of a mesh, by SF_FIELD_FIGURE, is worth a warning if it is visibly strained. */
#define SF_NOTABLE_DEFORMITY 0.015

typedef struct
{
  SfMesh mesh;
  float cells[SF_MESH_MAX_SIDE][SF_MESH_MAX_SIDE][SF_FIELD_COUNT]; /* integrals, in shares of it */
} SfSceneMesh;

/* Makes about `cell_count` cells. Sets their smoothness, and the stiffness that figures and
 * subjects give them; all else is zero. The rigidity is from 0 to 1. */
void sf_scene_mesh_lay (SfSceneMesh *laid, const SfScene *scene, const SfRect *part, int cell_count,
                        double rigidity);

/* Limits the scales to multiples of the lesser, and of the greater, of the two mean rests. */
void sf_mesh_limit (SfMesh *mesh, double low, double high);

SF_INLINE double
sf_mesh_strain (const SfMesh *mesh, int x, int y)
{
  const double a = mesh->sides[0].scales[x];
  const double b = mesh->sides[1].scales[y];

  return fabs (a - b) / sqrt (a * b);
}

/* How much of a field is strained by more than `from`. It counts in full at `to`. */
double sf_scene_mesh_strained (const SfSceneMesh *laid, SfField field, double from, double to);

bool sf_scene_mesh_deforms_figures (const SfSceneMesh *laid);
