/* What a batch is told to do: a verb, and the words that follow it on a command line. The command
 * reads them so that a mistake shows at once, and its helpers read them again. */
#pragma once

#include "batch/verbs.h"
#include "filters/atlas/atlas.h"
#include "filters/fill/fill.h"
#include "filters/resize/resize.h"

/* An option that is no argument of the filter. */
typedef struct
{
  const char *name;                         /* NULL ends the array */
  const char *value;                        /* what stands for it in the help; NULL for a flag */
  const char *help;                         /* untranslated */
  gboolean (*applies) (const SfVerb *verb); /* NULL if it is common to the verbs */
} SfBatchOption;

extern const SfBatchOption sf_batch_options[];

/* An atlas lacks those of the common options that concern a file for each input. */
gboolean sf_verb_has_option (const SfVerb *verb, const SfBatchOption *option);

/* An entry of --aspect or --size. All zeros if neither was given. */
typedef struct
{
  char name[32];    /* for the names of files, such as "4x5" */
  char label[32];   /* for people, such as "4:5" */
  double aspect;    /* or 0 */
  double pixels[2]; /* the width and the height, or 0 */
} SfShape;

typedef union
{
  SfResizeSettings resize;
  SfDistanceSettings distance;
  SfFillSettings fill;
} SfFilterSettings;

typedef struct
{
  const SfVerb *verb;
  GHashTable *given; /* the name of each option that was given, to its text */
  char **files;      /* the words that are not options, or NULL */

  /* These are filled in by sf_options_check(). */
  SfFilterSettings settings; /* the verb's, without the size and the masks */
  SfAtlasSettings atlas;
  double pixels[2];    /* the width and the height, or 0 */
  double percents[2];  /* of the input's, or 0 */
  GArray *shapes;      /* of SfShape; each input gets a result for each, so never empty */
  SfSwatch background; /* if the verb extends with a colour */
  int quality;         /* or 0 */
} SfOptions;

SfOptions *sf_options_parse (const char *verb, char **words, GError **error);

/* Takes the options' values, if they are valid and fit together. */
gboolean sf_options_check (SfOptions *options, GError **error);

/* Both in one. */
SfOptions *sf_options_new (const char *verb, char **words, GError **error);

void sf_options_free (SfOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfOptions, sf_options_free)

/* An option's text, or NULL if it was not given. */
const char *sf_given (const SfOptions *options, const char *name);

/* Says that an option cannot have that text, and what it takes. Returns FALSE. */
gboolean sf_refuse (GError **error, const char *name, const char *text, const char *expected);

/* The number, if `text` is one followed by `unit`; else NaN. */
double sf_number_of (const char *text, const char *unit);

/* Whether the argument is a mask, and was given: as a file, or a folder with one for each input. */
gboolean sf_mask_is_given (const SfOptions *options, const SfArgument *argument);

/* 0 for a verb's width, 1 for its height, and -1 for any other argument. */
int sf_side_of (const SfVerb *verb, const SfArgument *argument);

/* Fills in `options->shapes`, if the options that give a size fit together. */
gboolean sf_take_shapes (SfOptions *options, GError **error);

static inline const SfShape *
sf_shape_at (const SfOptions *options, guint index)
{
  return &g_array_index (options->shapes, SfShape, index);
}
