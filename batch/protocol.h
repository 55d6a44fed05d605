/* How the command talks to the plug-in in its GIMP. Nothing here calls GIMP.
 *
 * GIMP is told only to run SF_COMMAND_PROCEDURE, so no word of the user's is ever read as Scheme.
 * The plug-in inherits GIMP's standard input and output, which are pipes to the command:
 *
 *   command                            plug-in
 *   the verb and its options       ->
 *                                  <-  an answer, empty but for any error
 *   an item's question             ->                                 } for each result
 *                                  <-  its answer                     }
 *
 * For an atlas, each icon is an item. A last one, without a name, has the files written.
 *
 * GIMP and its other plug-ins print to the same pipe as the answers, at any time. So an answer goes
 * in pieces that a pipe takes whole, each on a line that starts with a mark. An empty piece ends
 * the answer. */
#pragma once

#include "batch/folders.h"

#define SF_COMMAND_PROCEDURE "plug-in-seamfield-command"

/* Holds the mark. It is set only in the command's GIMP. */
#define SF_COMMAND_VARIABLE "SEAMFIELD_COMMAND"

/* A message to the plug-in is a list of strings of any bytes, and takes one line. */
char *sf_message_pack (const char *mark, const char *const *strings);

/* NULL if the line holds no message. */
char **sf_message_unpack (const char *mark, const char *line);

/* The fields of an item that say what to do, and those that say how it went. Each pair of functions
 * carries them from one process's item to the other's. */
char *sf_question_pack (const char *mark, const SfBatchItem *item);
void sf_question_take (char **question, SfBatchItem *item);
void sf_answer_print (const char *mark, const SfBatchItem *item);
gboolean sf_answer_take (const char *pieces, SfBatchItem *item);

/* The piece of an answer that a line holds, or NULL. */
char *sf_answer_piece (const char *mark, const char *line);
