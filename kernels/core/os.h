/* All that the engines ask of the operating system. See os-posix.c and os-windows.c. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <time.h>

/* How many more bytes this process can use without being killed or refused; infinite if unknown.
 * `root` is put before the paths in /proc and /sys, and is empty except in tests. */
double sf_os_memory_at_hand (const char *root);

/* Aligned to a cache line at least; NULL if refused. Engines call sf_alloc() instead. */
void *sf_os_alloc (size_t bytes);
void sf_os_free (void *memory);

/* Seconds since an arbitrary moment. */
double sf_os_clock (void);

/* The processors' seconds, since an arbitrary moment, that no other process has used. Zero where
 * that is unknown. */
double sf_os_spare_seconds (void);

void sf_os_sleep (int seconds);

/* The folder for what this user's programs can make again. False if there is none. */
bool sf_os_cache_folder (char *path, size_t size);

/* For this user alone, unless it is there. */
void sf_os_make_folder (const char *path);

/* Makes an empty file, or renews its time, and locks it for this process. Returns -1
 * and sets errno if it cannot: to EWOULDBLOCK if another holds the lock. */
int sf_os_lock_file (const char *path);
void sf_os_unlock_file (int lock);

/* The seconds since it was written; infinite if it is missing. */
double sf_os_file_age (const char *path);

/* Lets another thread have this processor, if one is waiting for it. */
void sf_os_yield (void);

/* Moves the calling thread elsewhere if it is on the processor `taken`, without binding it there.
 * Returns the number of its processor. Only Linux does this; the others return -1. */
int sf_os_avoid_processor (int taken);

#ifdef _WIN32
#define SF_OS_CUDA_DRIVER "nvcuda.dll"
#else
#define SF_OS_CUDA_DRIVER "libcuda.so.1"
#endif

/* Loads a shared library for the rest of the process's life; NULL if that fails. */
void *sf_os_load_library (const char *name);

/* NULL if the library has no such symbol. */
void *sf_os_find_symbol (void *library, const char *name);

/* Discards what this thread writes to standard error, until the result is given back. Other threads
 * that write to `stderr` wait for that, so their messages are not lost. */
int sf_os_mute_errors (void);
void sf_os_unmute_errors (int standard_error);

/* MinGW has POSIX threads too. */

typedef pthread_once_t SfOnce;
#define SF_ONCE_INIT PTHREAD_ONCE_INIT

/* The first call runs `function`, and every call waits until it has returned. */
static inline void
sf_os_once (SfOnce *once, void (*function) (void))
{
  pthread_once (once, function);
}

typedef pthread_mutex_t SfMutex;
#define SF_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER

static inline void
sf_os_lock (SfMutex *mutex)
{
  pthread_mutex_lock (mutex);
}

static inline void
sf_os_unlock (SfMutex *mutex)
{
  pthread_mutex_unlock (mutex);
}

typedef pthread_t SfThread;

static inline bool
sf_os_start_thread (SfThread *thread, void *(*function) (void *data), void *data)
{
  return pthread_create (thread, NULL, function, data) == 0;
}

static inline void
sf_os_join (SfThread thread)
{
  pthread_join (thread, NULL);
}

/* Something that happens once, and that another thread waits for. */
typedef struct
{
  pthread_mutex_t mutex;
  pthread_cond_t condition;
  bool has_happened;
} SfEvent;

#define SF_EVENT_INIT { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, false }

static inline void
sf_os_announce (SfEvent *event)
{
  pthread_mutex_lock (&event->mutex);
  event->has_happened = true;
  pthread_cond_signal (&event->condition);
  pthread_mutex_unlock (&event->mutex);
}

/* Waits for at most that long, and returns whether the event has happened. */
static inline bool
sf_os_await (SfEvent *event, int milliseconds)
{
  struct timespec limit;

  clock_gettime (CLOCK_REALTIME, &limit);

  const long long nanoseconds = limit.tv_nsec + 1000000LL * milliseconds;

  limit.tv_sec += nanoseconds / 1000000000;
  limit.tv_nsec = (long) (nanoseconds % 1000000000);
  pthread_mutex_lock (&event->mutex);
  if (!event->has_happened)
    pthread_cond_timedwait (&event->condition, &event->mutex, &limit);

  const bool has_happened = event->has_happened;

  pthread_mutex_unlock (&event->mutex);

  return has_happened;
}

static inline void
sf_os_clear_event (SfEvent *event)
{
  pthread_cond_destroy (&event->condition);
  pthread_mutex_destroy (&event->mutex);
}
