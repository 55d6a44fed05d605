/* What an atlas is made from in GIMP: an image's layers, or an installed font. */
#pragma once

#include "batch/atlas/atlas.h"
#include "ui/atlas/scene.h"

typedef enum
{
  SF_CONTENT_SPRITES,
  SF_CONTENT_FRAMES,
  SF_CONTENT_LETTERS,
  SF_CONTENT_FONT,
} SfAtlasContent;

/* A visible layer or group, as it shows. */
typedef struct
{
  char *label; /* what GIMP calls it */
  char *name;  /* of its sprite, or of the animation that it is a frame of */
  SfIcon icon;
} SfAtlasLayer;

typedef struct
{
  SfRequestHeader type;
  SfAtlasRecipe recipe;
  SfAtlasContent content;
  GArray *layers; /* shared, of SfAtlasLayer; NULL for an installed font */

  /* The texts are from g_intern_string(). */
  const char *image_name;
  const char *font_name; /* NULL for the font that is chosen in GIMP */
  const char *font_path;
  int font_face;
} SfAtlasRequest;

/* layers.c */

/* Returns an array of SfAtlasLayer, as the request's settings ask. The image is not changed. */
GArray *sf_atlas_read_layers (GimpImage *image, const SfAtlasRequest *request, GError **error);

/* Whether two such arrays would give the same atlas. */
gboolean sf_atlas_layers_equal (const GArray *layers, const GArray *others);

/* font.c: sets the request's path and face. */
gboolean sf_atlas_find_font (SfAtlasRequest *request, GError **error);

/* make.c, which calls no libgimp */

extern const SfRequestType sf_atlas_request_type;

/* Gives the atlas its sprites or its font. A line for each thing that a person should check is
 * added to `warnings`. No error is set if the job is cancelled. */
gboolean sf_atlas_make (SfAtlas *atlas, const SfAtlasRequest *request, GString *warnings,
                        SfJob *job, GError **error);

/* Adds each of `lines`, which may be NULL. So may `label`, which goes before each. */
void sf_add_warnings (GString *warnings, const char *label, const char *lines);

/* preview.c */

/* Keeps the last atlas, for when only the file's name changes. It starts as zeros. */
typedef struct
{
  SfAtlasRequest *made_for;
  SfAtlasView *view;
} SfAtlasCache;

void sf_atlas_cache_clear (SfAtlasCache *cache);

/* It takes an SfAtlasRequest and an SfAtlasCache. */
extern const SfPreviewer sf_atlas_previewer;
