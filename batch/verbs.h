/* What a batch can do to its files. */
#pragma once

#include "filters/common/arguments.h"
#include "filters/distance/distance.h"

typedef enum
{
  /* It takes a size, and gives a picture of the kind that it got, with its layers. */
  SF_VERB_RESIZES = 1 << 0,
  /* It gives a new image, whose values are data that must be stored exactly. */
  SF_VERB_MEASURES = 1 << 1,
  /* It needs to be told where the hole is. */
  SF_VERB_FILLS = 1 << 2,
  /* It makes one atlas of all its inputs, and no file for each. */
  SF_VERB_PACKS = 1 << 3,
} SfVerbTraits;

typedef struct
{
  const char *name;    /* NULL ends the table */
  const char *summary; /* untranslated */
  const SfArgument *arguments;
  const SfArgument *sheet_arguments; /* if it packs: those that are not the filter's */
  const SfPreset *presets;           /* or NULL */
  SfVerbTraits traits;
  const char *examples[3]; /* what follows the verb on a command line */

  const char *method;         /* the filter's, unless an option names another; or NULL */
  const char *const *omitted; /* the arguments that are no options of this verb; or NULL */
} SfVerb;

extern const SfVerb sf_verbs[];

const SfVerb *sf_verb_find (const char *name, GError **error);

/* Whether an argument of its filter is no option of the verb. */
gboolean sf_verb_omits (const SfVerb *verb, const char *name);

/* Each of its options that is an argument, as a const SfArgument *. */
GPtrArray *sf_verb_arguments (const SfVerb *verb);

/* Lists of names, with `separator` between them. */
char *sf_verb_names (const char *separator);
char *sf_verb_preset_names (const SfVerb *verb, const char *separator);
char *sf_choice_nicks (const SfArgument *choice, const char *separator);
