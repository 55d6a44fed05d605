#include "batch/verbs.h"

#include "filters/atlas/atlas.h"
#include "filters/common/fail.h"
#include "filters/distance/distance.h"
#include "filters/fill/fill.h"
#include "filters/resize/resize.h"

const SfVerb sf_verbs[] = {
  { .name = "reframe",
    .summary = N_ ("Give photographs other shapes, and keep people whole"),
    .arguments = sf_resize_arguments,
    .traits = SF_VERB_RESIZES,
    .examples = { "--aspect 1:1,4:5,9:16 --output-dir out photos",
                  "--size 1080x1350,1200x630 --strip --output-dir web photos",
                  "--aspect 1:1 --contact-sheet all.jpg --output-dir out photos" },
    .method = "reframe",
    .omitted = (const char *const[]) { "method", "seam-search", "energy", "amount", "rigidity",
                                       "restore-size", "seam-map", "removal", NULL } },
  { .name = "resize",
    .summary = N_ ("Change the shape of pictures, and spare what matters in them"),
    .arguments = sf_resize_arguments,
    .traits = SF_VERB_RESIZES,
    .examples = { "--aspect 1:1 --output-dir square photos",
                  "--aspect 4:5 --width 1080 --strip --output-dir web photos",
                  "--width 75% --protect-mask mask.png --output-dir out a.jpg" },
    .method = "natural" },
  { .name = "distance",
    .summary = N_ ("Make distance fields, outlines, glows, bevels or texture padding"),
    .arguments = sf_distance_arguments,
    .presets = sf_distance_presets,
    .traits = SF_VERB_MEASURES,
    .examples = { "--preset mapbox --format png --output-dir out icons",
                  "--preset texture-padding --recursive --in-place textures",
                  "--preset outline --outline-color white --output-dir out a.png" } },
  { .name = "fill",
    .summary = N_ ("Remove things from pictures, or fill their transparent corners"),
    .arguments = sf_fill_arguments,
    .traits = SF_VERB_FILLS,
    .examples = { "--mask dust.png --output-dir clean scans",
                  "--mask masks --grow 6 --output-dir out photos",
                  "--target transparency --output-dir out panorama.tif" } },
  { .name = "atlas",
    .summary = N_ ("Pack icons, or the letters of a font, into a sheet for a map or a game"),
    .arguments = sf_distance_arguments,
    .sheet_arguments = sf_atlas_arguments,
    .presets = sf_distance_presets,
    .traits = SF_VERB_PACKS,
    .examples = { "--preset mapbox --pixel-ratio 2 --output sprite@2x icons",
                  "--preset msdf --output assets/font Font.ttf",
                  "--preset sprites --trim --recursive --output sheet art" },
    .omitted = (const char *const[]) { "output", "mask", NULL } },
  { NULL },
};

const SfVerb *
sf_verb_find (const char *name, GError **error)
{
  for (const SfVerb *verb = sf_verbs; verb->name; verb++)
    if (g_strcmp0 (verb->name, name) == 0)
      return verb;

  g_autofree char *names = sf_verb_names (", ");

  sf_fail (error, _ ("There is no filter \"%s\". The filters are: %s"), name ? name : "", names);

  return NULL;
}

gboolean
sf_verb_omits (const SfVerb *verb, const char *name)
{
  return verb->omitted && g_strv_contains (verb->omitted, name);
}

static void
add_arguments (GPtrArray *arguments, const SfArgument *table, const SfVerb *verb)
{
  for (const SfArgument *argument = table; argument && argument->name; argument++)
    if (!(argument->flags & SF_ARGUMENT_DIALOG_ONLY) && !sf_verb_omits (verb, argument->name))
      g_ptr_array_add (arguments, (gpointer) argument);
}

GPtrArray *
sf_verb_arguments (const SfVerb *verb)
{
  GPtrArray *arguments = g_ptr_array_new ();

  add_arguments (arguments, verb->sheet_arguments, verb);
  add_arguments (arguments, verb->arguments, verb);

  return arguments;
}

/* Of a table whose entries start with a name, and that ends with a NULL one. */
static char *
join_names (const void *table, size_t entry_size, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (const char *entry = table; *(const char *const *) entry; entry += entry_size)
    g_string_append_printf (text, "%s%s", text->len ? separator : "", *(const char *const *) entry);

  return g_string_free (text, FALSE);
}

char *
sf_verb_names (const char *separator)
{
  return join_names (sf_verbs, sizeof (SfVerb), separator);
}

char *
sf_verb_preset_names (const SfVerb *verb, const char *separator)
{
  return join_names (verb->presets, sizeof (SfPreset), separator);
}

char *
sf_choice_nicks (const SfArgument *choice, const char *separator)
{
  return join_names (choice->options, sizeof (SfOption), separator);
}
