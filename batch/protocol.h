/* How the command talks to its helpers: another process of its own, and the plug-in in a GIMP.
 *
 * GIMP is told only to run SF_COMMAND_PROCEDURE, so no word of the user's is ever read as Scheme.
 * The plug-in inherits GIMP's standard input and output, which are pipes to the command.
 *
 * The command sends a line with the verb and its options, a line for each item, and an empty line.
 * The helper answers once to say that it has started, and then for each item, in their order.
 *
 * GIMP and its other plug-ins print to the same pipe as the answers, at any time. So an answer goes
 * in pieces that a pipe takes whole, each on a line that starts with a mark. An empty piece ends
 * the answer. */
#pragma once

#include "batch/pipeline.h"

#define SF_COMMAND_PROCEDURE "plug-in-seamfield-command"

/* Holds the mark. It is set only in a helper. */
#define SF_COMMAND_VARIABLE "SEAMFIELD_COMMAND"

/* The command's side. `words` are the verb and its options, and `items` point to SfBatchItem. */
char *sf_request_pack (char **words, gboolean takes_turns, const GPtrArray *items);

/* The piece of an answer that a line holds, or NULL. */
char *sf_answer_piece (const char *mark, const char *line);

/* Gives the item the fields that say how it went. */
void sf_answer_take (const char *pieces, SfBatchItem *item);

/* The helper's side: reads the request, and answers while `run` works on it. */
void sf_serve (const char *mark, void (*run) (const SfBatch *batch, GArray *items), int threads,
               const SfGimpServices *gimp);
