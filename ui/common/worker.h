/* A thread that computes the newest request: first a draft, then the true result. */
#pragma once

#include "ui/common/preview.h"

typedef struct
{
  SfPreview *preview;
  SfStatus status;
  SfJob job; /* as the engine left it */
  double seconds;
  gboolean is_final; /* the last word on the newest request */
} SfDelivery;

/* Runs on the main loop. It may take the preview. */
typedef void (*SfDeliverFunc) (SfDelivery *delivery, gpointer data);

typedef struct SfWorker SfWorker;

/* `cache` is the worker's alone until it is freed. */
SfWorker *sf_worker_new (const SfPreviewer *previewer, gpointer cache, SfDeliverFunc deliver,
                         gpointer data);

/* Takes `request`, and cancels older work. A NULL request only cancels. */
void sf_worker_submit (SfWorker *worker, gpointer request, SfJob job);

/* Cancels, and waits for the thread. Nothing is delivered afterwards. */
void sf_worker_free (SfWorker *worker);
