#include "batch/protocol.h"

#include <stdio.h>

enum
{
  /* With a mark and the line's end, this stays within the 512 bytes that POSIX lets no other
   * process's output divide. */
  PIECE_LENGTH = 448
};

static char *
encode (const char *const *strings)
{
  g_autoptr (GVariant) list = g_variant_new_bytestring_array (strings, -1);

  return g_variant_print (list, FALSE);
}

static char **
decode (const char *text)
{
  g_autoptr (GVariant) list =
    g_variant_parse (G_VARIANT_TYPE_BYTESTRING_ARRAY, text, NULL, NULL, NULL);

  return list ? g_variant_dup_bytestring_array (list, NULL) : NULL;
}

char *
sf_message_pack (const char *mark, const char *const *strings)
{
  g_autofree char *text = encode (strings);

  return g_strconcat (mark, text, "\n", NULL);
}

char **
sf_message_unpack (const char *mark, const char *line)
{
  return g_str_has_prefix (line, mark) ? decode (line + strlen (mark)) : NULL;
}

char *
sf_question_pack (const char *mark, const SfBatchItem *item)
{
  g_autofree char *shape = g_strdup_printf ("%u", item->shape);
  g_autofree char *later = g_strdup_printf ("%u", item->later);

  return sf_message_pack (mark, (const char *[]) { item->input, item->name, item->output, shape,
                                                   later, item->is_kept ? "kept" : NULL, NULL });
}

void
sf_question_take (char **question, SfBatchItem *item)
{
  item->input = g_strdup (question[0]);
  item->name = g_strdup (question[1]);
  item->output = g_strdup (question[2]);
  item->shape = (guint) g_ascii_strtoull (question[3], NULL, 10);
  item->later = (guint) g_ascii_strtoull (question[4], NULL, 10);
  item->is_kept = question[5] != NULL;
}

static void
print_piece (const char *mark, const char *text)
{
  (void) printf ("%s%.*s\n", mark, PIECE_LENGTH, text);
  (void) fflush (stdout);
}

/* In an answer, an empty string stands for NULL. */
void
sf_answer_print (const char *mark, const SfBatchItem *item)
{
  const char *fields[] = { item->error ? item->error->message : NULL,
                           item->doubt,
                           item->advice,
                           item->thumbnails[0],
                           item->thumbnails[1],
                           NULL };

  for (size_t i = 0; i + 1 < G_N_ELEMENTS (fields); i++)
    fields[i] = fields[i] ? fields[i] : "";

  g_autofree char *text = encode (fields);
  const size_t length = strlen (text);

  for (size_t done = 0; done < length; done += PIECE_LENGTH)
    print_piece (mark, text + done);
  print_piece (mark, "");
}

char *
sf_answer_piece (const char *mark, const char *line)
{
  /* Another process may have left the line unfinished. */
  const char *start = strstr (line, mark);
  const char *piece = start ? start + strlen (mark) : NULL;

  return piece ? g_strndup (piece, strcspn (piece, "\r\n")) : NULL;
}

gboolean
sf_answer_take (const char *pieces, SfBatchItem *item)
{
  g_auto (GStrv) answer = decode (pieces);
  char **fields[] = { &item->doubt, &item->advice, &item->thumbnails[0], &item->thumbnails[1] };

  if (!answer)
    return FALSE;
  if (*answer[0])
    sf_fail (&item->error, "%s", answer[0]);

  for (size_t i = 0; i < G_N_ELEMENTS (fields); i++)
    *fields[i] = *answer[i + 1] ? g_strdup (answer[i + 1]) : NULL;

  return TRUE;
}
