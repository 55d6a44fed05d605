/* The declaration of a filter's arguments. Each filter has one table, and everything else follows
 * from it: the procedure, the widgets, the live filter's properties, the command's options, the
 * filter's struct of settings, and when a cached result is out of date.
 *
 * Scripts, saved settings and XCF files hold these names, and choices by name or by number. So
 * names never change, and a new argument or option goes at the end of its list. A new default
 * changes what scripts get, and needs an upgrade step in NEWS.md. */
#pragma once

#include <glib/gi18n.h>
#include <stdbool.h>

/* One option of a choice. Its place in the array is its number. */
typedef struct
{
  const char *nick; /* what scripts say; NULL ends the array */
  const char *label;
} SfOption;

/* Each kind names the type of its field in the settings. */
typedef enum
{
  SF_ARGUMENT_CHOICE,   /* an enum in the order of the options */
  SF_ARGUMENT_FLAG,     /* bool */
  SF_ARGUMENT_INTEGER,  /* int */
  SF_ARGUMENT_REAL,     /* double */
  SF_ARGUMENT_COLOR,    /* SfSwatch */
  SF_ARGUMENT_DRAWABLE, /* a pointer to an SfPixmap, or in the plug-in to a drawable; or NULL */
  SF_ARGUMENT_TEXT,     /* a string from sf_intern_text() */
} SfArgumentKind;

/* The steps of every filter. A change of an argument repeats one of them and all that follow. */
typedef enum
{
  SF_STEP_READ,    /* the pixels; as the default, it makes a forgotten step slow but not stale */
  SF_STEP_ANALYSE, /* the expensive part: a plan, a field or a fit */
  SF_STEP_RENDER,  /* a result from that */
  SF_STEP_WRITE,   /* the result into the image */
} SfFilterStep;

typedef enum
{
  SF_ARGUMENT_DIALOG_ONLY = 1 << 0, /* saved with the settings, but no argument of the procedure */
  SF_ARGUMENT_GIMP_ONLY = 1 << 1,   /* parsed by the command, but left out of its help */
  SF_ARGUMENT_NOT_LIVE = 1 << 2,    /* no property of the live filter */
  SF_ARGUMENT_LIVE_HIDDEN = 1 << 3, /* a property of it, but not in the dialog that GIMP makes */
} SfArgumentFlags;

/* Its texts are untranslated. */
typedef struct
{
  const char *name; /* NULL ends the table */
  const char *label;
  const char *help;
  SfArgumentKind kind;
  size_t offset; /* of its field in the settings */
  size_t size;
  const SfOption *options;
  const char *default_text; /* of a choice or a colour */
  double least, most, default_number;
  double slider_end;   /* where the useful part of a wide range ends; 0 for the whole range */
  const char *applies; /* when it has an effect, as a property expression of GIMP; NULL: always */
  SfFilterStep step;
  SfArgumentFlags flags;
} SfArgument;

/* These describe an entry of a table. The file of the table defines SF_SETTINGS as its struct. */
#define SF_FIELD(argument_kind, field)                              \
  .kind = (argument_kind), .offset = offsetof (SF_SETTINGS, field), \
  .size = sizeof (((SF_SETTINGS *) NULL)->field)
#define SF_CHOICE(field, default_nick, ...)                             \
  SF_FIELD (SF_ARGUMENT_CHOICE, field), .default_text = (default_nick), \
    .options = ((const SfOption[]) { __VA_ARGS__, { NULL, NULL } })
#define SF_FLAG(field, start) SF_FIELD (SF_ARGUMENT_FLAG, field), .default_number = (start)
#define SF_INTEGER(field, from, to, start) \
  SF_FIELD (SF_ARGUMENT_INTEGER, field), .least = (from), .most = (to), .default_number = (start)
#define SF_REAL(field, from, to, start) \
  SF_FIELD (SF_ARGUMENT_REAL, field), .least = (from), .most = (to), .default_number = (start)
#define SF_COLOR(field, css) SF_FIELD (SF_ARGUMENT_COLOR, field), .default_text = (css)
#define SF_DRAWABLE(field) SF_FIELD (SF_ARGUMENT_DRAWABLE, field)
#define SF_TEXT(field) SF_FIELD (SF_ARGUMENT_TEXT, field)

typedef enum
{
  SF_OUTPUT_REPLACE,
  SF_OUTPUT_NEW_LAYER,
  SF_OUTPUT_NEW_IMAGE,
} SfOutput;

/* The entries that filters share, for fields called `output` and `backend`. */
#define SF_OUTPUT_ARGUMENT(help)                                                      \
  { "output",                                                                         \
    N_ ("O_utput"),                                                                   \
    help,                                                                             \
    SF_CHOICE (output, "replace", { "replace", N_ ("This layer") },                   \
               { "new-layer", N_ ("New layer") }, { "new-image", N_ ("New image") }), \
    .step = SF_STEP_RENDER,                                                           \
    .flags = SF_ARGUMENT_GIMP_ONLY | SF_ARGUMENT_NOT_LIVE }
#define SF_BACKEND_ARGUMENT                                                                \
  { "backend",                                                                             \
    N_ ("Co_mpute on"),                                                                    \
    N_ ("Whether the processor or an NVIDIA card does the work. The result is the same"),  \
    SF_CHOICE (backend, "auto", { "auto", N_ ("Automatic") }, { "cpu", N_ ("Processor") }, \
               { "cuda", N_ ("NVIDIA card") }),                                            \
    .step = SF_STEP_ANALYSE,                                                               \
    .flags = SF_ARGUMENT_NOT_LIVE }

/* NULL if the table has none of that name. */
const SfArgument *sf_arguments_find (const SfArgument *table, const char *name);

/* The number of a choice's option, or -1 if it has none of that nick. */
int sf_argument_find_option (const SfArgument *choice, const char *nick);

/* A copy that is never freed, and that equal texts share, so settings can be copied and compared as
 * bytes. It is NULL for a blank text. */
const char *sf_intern_text (const char *text);

/* Whether what was computed for one struct of settings, up to and with `step`, serves the other. */
bool sf_arguments_agree (const SfArgument *table, const void *settings, const void *other,
                         SfFilterStep step);

/* The field of a choice, a flag or a number in a struct of settings. A choice is its option's
 * number, and a number that is set is not checked against the range. */
double sf_argument_get (const SfArgument *argument, const void *settings);
void sf_argument_set (const SfArgument *argument, void *settings, double number);

/* The functions below are for callers without a GIMP. Colours need babl to be initialised. */

/* Gives a field its default, or gives each field of a table its own. */
void sf_argument_reset (const SfArgument *argument, void *settings);
void sf_settings_init (const SfArgument *table, void *settings);

/* Sets a field from what a user has typed: an option's nick, "true" or "false", a number with a
 * decimal point, or a colour of CSS. Returns false, and changes nothing, if the text is none of the
 * argument's values. A mask has no text: store its address at the argument's offset. */
bool sf_argument_parse (const SfArgument *argument, void *settings, const char *text);
