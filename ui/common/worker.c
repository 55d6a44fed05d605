#include "ui/common/worker.h"

#include <stdatomic.h>

#include "core/os.h"

/* How long the requests must rest before the true result is begun. */
#define REST (120 * G_TIME_SPAN_MILLISECOND)

/* How long outdated work may go on. If all of it were cancelled, a drag would show nothing. */
#define GRACE (150 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  gpointer request;
  SfJob job;
  int serial;
} Order;

struct SfWorker
{
  const SfPreviewer *previewer;
  gpointer cache;
  SfDeliverFunc deliver;
  gpointer data;
  GThread *thread;

  atomic_int newest; /* the serial of the last order */
  atomic_bool closing;

  /* The thread's own. */
  int running; /* the serial of the order in hand */
  gint64 grace_end;

  GMutex lock; /* for the rest */
  GCond changed;
  Order order;
  SfDelivery delivery;
  int delivery_serial;
  guint delivery_source;
};

static gboolean
deliver (gpointer data)
{
  SfWorker *worker = data;

  g_mutex_lock (&worker->lock);

  SfDelivery delivery = worker->delivery;

  delivery.is_final &= worker->delivery_serial == worker->newest;
  worker->delivery = (SfDelivery) { 0 };
  worker->delivery_source = 0;
  g_mutex_unlock (&worker->lock);

  worker->deliver (&delivery, worker->data);
  sf_preview_free (worker->previewer, delivery.preview);

  return G_SOURCE_REMOVE;
}

static bool
is_wanted (G_GNUC_UNUSED double fraction, void *data)
{
  const SfWorker *worker = data;

  return !worker->closing
         && (worker->running == worker->newest || g_get_monotonic_time () < worker->grace_end);
}

static void
compute (SfWorker *worker, const Order *order, int reduction)
{
  const double start = sf_os_clock ();
  SfDelivery delivery = { .preview = sf_preview_new (worker->previewer, reduction),
                          .job = order->job,
                          .is_final = reduction == 1 };

  delivery.job.progress = is_wanted;
  delivery.job.progress_data = worker;
  delivery.status =
    worker->previewer->compute (worker->cache, order->request, delivery.preview, &delivery.job);
  delivery.seconds = sf_os_clock () - start;

  /* A failed draft proves nothing. */
  if (delivery.status == SF_OK || (delivery.status != SF_CANCELLED && delivery.is_final))
    {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

      SF_SWAP (worker->delivery, delivery);
      worker->delivery_serial = order->serial;
      if (!worker->delivery_source)
        worker->delivery_source = g_idle_add (deliver, worker);
    }

  sf_preview_free (worker->previewer, delivery.preview);
}

/* Returns whether the order is still the newest. */
static gboolean
rest (SfWorker *worker)
{
  const gint64 deadline = g_get_monotonic_time () + REST;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  while (worker->running == worker->newest)
    if (!g_cond_wait_until (&worker->changed, &worker->lock, deadline))
      return TRUE;

  return FALSE;
}

static gboolean
take_order (SfWorker *worker, Order *order)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  while (!worker->order.request && !worker->closing)
    g_cond_wait (&worker->changed, &worker->lock);

  if (worker->closing)
    return FALSE;

  *order = worker->order;
  worker->order.request = NULL;
  worker->running = order->serial;
  worker->grace_end = g_get_monotonic_time () + GRACE;

  return TRUE;
}

static gpointer
work (gpointer data)
{
  SfWorker *worker = data;

  for (Order order; take_order (worker, &order); sf_request_free (order.request))
    {
      const SfPreviewer *previewer = worker->previewer;
      const int reduction = previewer->draft_reduction ? previewer->draft_reduction (order.request)
                                                       : 1;

      compute (worker, &order, reduction);
      if (reduction > 1 && rest (worker))
        compute (worker, &order, 1);
    }

  return NULL;
}

SfWorker *
sf_worker_new (const SfPreviewer *previewer, gpointer cache, SfDeliverFunc deliver_preview,
               gpointer data)
{
  SfWorker *worker = g_new (SfWorker, 1);

  *worker =
    (SfWorker) { .previewer = previewer, .cache = cache, .deliver = deliver_preview, .data = data };
  g_mutex_init (&worker->lock);
  g_cond_init (&worker->changed);
  worker->thread = g_thread_new ("preview", work, worker);

  return worker;
}

void
sf_worker_submit (SfWorker *worker, gpointer request, SfJob job)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  g_clear_pointer (&worker->order.request, sf_request_free);
  worker->order = (Order) { request, job, ++worker->newest };
  g_cond_signal (&worker->changed);
}

void
sf_worker_free (SfWorker *worker)
{
  worker->closing = true;
  sf_worker_submit (worker, NULL, (SfJob) { 0 });
  g_thread_join (worker->thread);

  g_clear_handle_id (&worker->delivery_source, g_source_remove);
  sf_preview_free (worker->previewer, worker->delivery.preview);
  g_mutex_clear (&worker->lock);
  g_cond_clear (&worker->changed);
  g_free (worker);
}
