/* Where each file of a batch goes, and which ones must not go there. */
#include <errno.h>

#include "batch/items.h"
#include "batch/paths.h"
#include "filters/common/os.h"

static char *
output_of (const SfOptions *options, const SfBatchItem *item)
{
  const char *folder = sf_given (options, "output-dir");

  /* In place, a link stays a link, and the file behind it is replaced. */
  if (!folder)
    return sf_os_real_path (item->input);

  g_autofree char *path = sf_name_in (folder, item->name, sf_given (options, "format"));

  return options->shapes->len > 1
           ? sf_name_with_suffix (path, sf_shape_at (options, item->shape)->name)
           : g_steal_pointer (&path);
}

/* `stems` holds each input's output without a shape. */
static gboolean
is_earlier_result (const char *folder, GHashTable *stems, const SfBatchItem *item)
{
  g_autofree char *name = sf_name_without_shape (item->name);

  if (!name || item->error)
    return FALSE;

  g_autofree char *stem = sf_name_in (folder, name, NULL);
  g_autofree char *result = sf_name_in (folder, item->name, NULL);
  g_autofree char *result_identity = sf_identity_of (result);
  g_autofree char *identity = sf_identity_of (item->input);

  return g_hash_table_contains (stems, stem) && g_strcmp0 (identity, result_identity) == 0;
}

/* Results with a shape in their names can lie beside their originals, and are no inputs then. */
static void
drop_earlier_results (const SfOptions *options, GArray *inputs)
{
  const char *folder = sf_given (options, "output-dir");
  g_autoptr (GHashTable) stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < inputs->len; i++)
    g_hash_table_add (stems, sf_name_in (folder, g_array_index (inputs, SfBatchItem, i).name,
                                         sf_given (options, "format")));

  for (guint i = inputs->len; i-- > 0;)
    if (is_earlier_result (folder, stems, &g_array_index (inputs, SfBatchItem, i)))
      g_array_remove_index (inputs, i);
}

/* Takes the inputs. */
static GArray *
repeat_for_shapes (const SfOptions *options, GArray *inputs)
{
  GArray *list = sf_batch_items_new ();

  if (options->shapes->len > 1)
    drop_earlier_results (options, inputs);

  g_array_set_clear_func (inputs, NULL);

  for (guint i = 0; i < inputs->len; i++)
    {
      const SfBatchItem *first = &g_array_index (inputs, SfBatchItem, i);

      g_array_append_vals (list, first, 1);
      for (guint shape = 1; shape < options->shapes->len && !first->error && !first->skipped;
           shape++)
        {
          const SfBatchItem item = { .input = g_strdup (first->input),
                                     .name = g_strdup (first->name),
                                     .shape = shape };

          g_array_append_val (list, item);
        }
    }

  g_array_unref (inputs);

  return list;
}

/* Of the files that the batch reads for one item. */
static void
add_identities (GHashTable *identities, const SfOptions *options, const SfBatchItem *item)
{
  sf_add_identity (identities, item->input);

  for (const SfArgument *argument = options->verb->arguments; argument->name; argument++)
    if (sf_mask_is_given (options, argument))
      {
        g_autofree char *mask = sf_mask_path (options, argument, item->name);

        sf_add_identity (identities, mask);
      }
}

gboolean
sf_may_replace (const SfOptions *options, const char *output, GError **error)
{
  if (sf_given (options, "overwrite") || sf_given (options, "in-place"))
    return TRUE;

  return !sf_given (options, "skip-existing")
         && sf_fail (error, _ ("%s exists already. Use --overwrite or --skip-existing."), output);
}

static void
judge_existing (const SfOptions *options, GHashTable *inputs, SfBatchItem *item)
{
  g_autofree char *existing = sf_identity_of (item->output);

  if (!existing || sf_given (options, "in-place"))
    return;

  if (g_hash_table_contains (inputs, existing))
    sf_fail (&item->error, _ ("Its result would replace the input %s. Only --in-place does that."),
             item->output);
  else if (!sf_may_replace (options, item->output, &item->error))
    item->skipped = item->is_kept = !item->error;
}

/* `owner` is an earlier input with the same output. */
static void
judge_rival (const char *owner, SfBatchItem *item)
{
  item->skipped = sf_is_same_file (item->input, owner);
  if (!item->skipped)
    sf_fail (&item->error, _ ("%s is taken by the result of %s."), item->output, owner);
}

GArray *
sf_batch_list (const SfOptions *options, char **paths)
{
  GArray *list = repeat_for_shapes (options, sf_gather_inputs (options, paths));
  SfBatchItem *items = (SfBatchItem *) list->data;
  g_autoptr (GHashTable) inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) owners = g_hash_table_new (g_str_hash, g_str_equal); /* output to input */

  for (guint i = 0; i < list->len; i++)
    add_identities (inputs, options, &items[i]);

  for (guint i = 0; i < list->len; i++)
    {
      SfBatchItem *item = &items[i];

      if (item->error || item->skipped)
        continue;

      item->output = output_of (options, item);
      if (!item->output)
        sf_fail (&item->error, "%s", g_strerror (ENOENT));
      else if (g_hash_table_contains (owners, item->output))
        judge_rival (g_hash_table_lookup (owners, item->output), item);
      else
        {
          g_hash_table_insert (owners, item->output, item->input);
          judge_existing (options, inputs, item);
        }
    }

  return list;
}

gboolean
sf_needs_work (const SfOptions *options, const SfBatchItem *item)
{
  return !item->error && (!item->skipped || (item->is_kept && sf_given (options, "contact-sheet")));
}
