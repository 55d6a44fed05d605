#include "batch/protocol.h"

#include <stdio.h>

#include "filters/common/os.h"

enum
{
  /* With a mark and the line's end, this stays within the 512 bytes that POSIX lets no other
   * process's output divide. */
  PIECE_LENGTH = 448
};

/* A line holds fields of any bytes, each escaped as in an address and followed by a space. */
static void
add_text (GString *line, const char *text)
{
  g_string_append_c (g_string_append_uri_escaped (line, text ? text : "", "+/=", FALSE), ' ');
}

static void
add_number (GString *line, int number)
{
  g_string_append_printf (line, "%d ", number);
}

/* Each of these moves on to the next field. An empty text is NULL. */
static char *
take_text (const char **line)
{
  const char *start = *line;
  const gsize length = strcspn (start, " ");

  *line += length + (start[length] == ' ');

  return length ? g_uri_unescape_segment (start, start + length, NULL) : NULL;
}

static int
take_number (const char **line)
{
  g_autofree char *text = take_text (line);

  return text ? (int) g_ascii_strtoll (text, NULL, 10) : 0;
}

#define TEXTS_OF_ANSWER(item)                                 \
  { &(item)->warning, &(item)->notes,         &(item)->codes, \
    &(item)->advice,  &(item)->thumbnails[0], &(item)->thumbnails[1] }
#define NUMBERS_OF_ANSWER(item)                                   \
  { &(item)->skipped,    &(item)->is_kept,     &(item)->width,    \
    &(item)->height,     &(item)->crop.left,   &(item)->crop.top, \
    &(item)->crop.width, &(item)->crop.height, &(item)->sprites }

char *
sf_request_pack (char **words, gboolean takes_turns, const GPtrArray *items)
{
  GString *lines = g_string_new (NULL);

  add_number (lines, takes_turns);
  for (char **word = words; *word; word++)
    add_text (lines, *word);

  for (guint i = 0; i < items->len; i++)
    {
      const SfBatchItem *item = items->pdata[i];

      add_text (g_string_append_c (lines, '\n'), item->input);
      add_text (lines, item->name);
      add_text (lines, item->output);
      add_number (lines, (int) item->shape);
      add_number (lines, item->is_kept);
    }

  return g_string_free (g_string_append (lines, "\n\n"), FALSE);
}

char *
sf_answer_piece (const char *mark, const char *line)
{
  /* Another process may have left the line unfinished. */
  const char *start = strstr (line, mark);
  const char *piece = start ? start + strlen (mark) : NULL;

  return piece ? g_strndup (piece, strcspn (piece, "\r\n")) : NULL;
}

void
sf_answer_take (const char *pieces, SfBatchItem *item)
{
  char **texts[] = TEXTS_OF_ANSWER (item);
  int *numbers[] = NUMBERS_OF_ANSWER (item);
  g_autofree char *message = take_text (&pieces);

  if (message)
    sf_fail (&item->error, "%s", message);
  for (int i = 0; i < SF_COUNT_OF (texts); i++)
    *texts[i] = take_text (&pieces);
  for (int i = 0; i < SF_COUNT_OF (numbers); i++)
    *numbers[i] = take_number (&pieces);
}

static void
print_piece (const char *mark, const char *text)
{
  (void) printf ("%s%.*s\n", mark, PIECE_LENGTH, text);
  (void) fflush (stdout);
}

/* The texts are of no more use here, and thumbnails are large. */
static void
print_answer (SfBatchItem *item, void *mark)
{
  char **texts[] = TEXTS_OF_ANSWER (item);
  int *numbers[] = NUMBERS_OF_ANSWER (item);
  g_autoptr (GString) answer = g_string_new (NULL);

  add_text (answer, item->error ? item->error->message : NULL);
  for (int i = 0; i < SF_COUNT_OF (texts); i++)
    {
      add_text (answer, *texts[i]);
      g_clear_pointer (texts[i], g_free);
    }
  for (int i = 0; i < SF_COUNT_OF (numbers); i++)
    add_number (answer, *numbers[i]);

  for (gsize done = 0; done < answer->len; done += PIECE_LENGTH)
    print_piece (mark, answer->str + done);
  print_piece (mark, "");
}

/* Returns NULL for the empty line, and at the end. */
static char *
read_line (GIOChannel *input)
{
  g_autofree char *line = NULL;
  gsize end = 0;

  g_io_channel_read_line (input, &line, NULL, &end, NULL);

  return line && end > 0 ? g_strndup (line, end) : NULL;
}

static SfOptions *
read_options (const char *line, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  while (*line)
    {
      g_autofree char *word = take_text (&line);

      g_strv_builder_add (builder, word ? word : "");
    }

  g_auto (GStrv) words = g_strv_builder_end (builder);

  return sf_options_new (words[0], words[0] ? words + 1 : NULL, error);
}

static void
read_item (const char *line, GArray *items)
{
  SfBatchItem item = { 0 };

  item.input = take_text (&line);
  item.name = take_text (&line);
  item.output = take_text (&line);
  item.shape = take_number (&line);
  item.skipped = item.is_kept = take_number (&line);
  g_array_append_val (items, item);
}

void
sf_serve (const char *mark, void (*run) (const SfBatch *batch, GArray *items), int threads,
          const SfGimpServices *gimp)
{
  g_autoptr (GIOChannel) input = g_io_channel_unix_new (fileno (stdin));
  g_autoptr (GArray) items = sf_batch_items_new ();
  g_auto (SfBatchItem) start = { 0 };
  g_autofree char *first_line = read_line (input);
  const char *rest = first_line ? first_line : "";
  const gboolean takes_turns = take_number (&rest);
  g_autoptr (SfOptions) options = read_options (rest, &start.error);

  for (char *line; (line = read_line (input)); g_free (line))
    read_item (line, items);

  /* No result may appear after the command was killed. */
  sf_os_end_with_parent ();
  print_answer (&start, (void *) mark);
  if (options && items->len > 0)
    run (&(SfBatch) { options, threads, takes_turns, gimp, print_answer, (void *) mark }, items);
}
