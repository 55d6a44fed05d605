/* The account of a batch: its list, its contact sheet and its report. The command and
 * plug-in-seamfield-batch both keep one. */
#pragma once

#include <stdio.h>

#include "batch/items.h"

typedef struct
{
  const SfOptions *options;
  GArray *items;
  int written;
  int skipped;
  int failed;

  FILE *report;    /* or NULL */
  GPtrArray *rows; /* of the contact sheet's page that is not yet written; or NULL */
  int pages;       /* of it that are done */
  GError *error;   /* the first failure to write either */
} SfAccount;

/* Draws up the list. It fails if the run must not begin. Clear the account in either case. */
gboolean sf_account_open (SfAccount *account, const SfOptions *options, char **paths,
                          GError **error);

/* Takes each item of the list in turn, once it is done. */
void sf_account_add (SfAccount *account, SfBatchItem *item);

/* Call it once all items are added. It fails if the sheet or the report could not be written. */
gboolean sf_account_close (SfAccount *account, GError **error);

void sf_account_clear (SfAccount *account);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfAccount, sf_account_clear)

/* Whether an item of the list has failed just as the one before it, for the same input, and so need
 * not be named. */
gboolean sf_repeats_failure (const SfBatchItem *item);

/* A heading and a line for each result that has a warning; NULL if none has. */
char *sf_account_warnings (const SfAccount *account);
