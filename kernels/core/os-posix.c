/* For Linux, macOS and their like. */
#define _GNU_SOURCE /* sched_getcpu */
#include "core/os.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum
{
  CACHE_LINE = 64,
  HUGE_PAGE = 2 << 20,
};

/* Where a version of cgroups tells a group's limit, and which lines of its memory.stat count what
 * the kernel cannot drop. Both include the groups below it. */
typedef struct
{
  const char *mount;
  const char *limit;
  const char *anonymous;
  const char *shared;
} CgroupVersion;

static const CgroupVersion CGROUP_V1 = { "/sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                         "total_rss ", "total_shmem " };
static const CgroupVersion CGROUP_V2 = { "/sys/fs/cgroup", "memory.max", "anon ", "shmem " };

static FILE *
open_in (const char *folder, const char *name)
{
  char path[PATH_MAX];

  return snprintf (path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen (path, "re") : NULL;
}

/* The number after `key` at the start of a line of one of the kernel's files. */
static double
read_figure (const char *folder, const char *name, const char *key, double otherwise)
{
  FILE *file = open_in (folder, name);
  double figure = otherwise;

  if (!file)
    return otherwise;

  for (char line[200], *end; fgets (line, sizeof line, file);)
    if (strncmp (line, key, strlen (key)) == 0)
      {
        const double found = strtod (line + strlen (key), &end);

        figure = end > line + strlen (key) ? found : otherwise;
        break;
      }

  fclose (file);

  return figure;
}

/* The least room in a group and its ancestors. A container may see only the upper ones. */
static double
room_in_cgroup (const char *root, const CgroupVersion *version, const char *group)
{
  const size_t top = strlen (root) + strlen (version->mount);
  char folder[PATH_MAX];
  double room = INFINITY;

  if (snprintf (folder, sizeof folder, "%s%s%s/", root, version->mount, group) >= PATH_MAX)
    return room;

  for (char *slash; (slash = strrchr (folder + top, '/'));)
    {
      *slash = '\0';
      room = fmin (room, read_figure (folder, version->limit, "", INFINITY)
                           - read_figure (folder, "memory.stat", version->anonymous, 0)
                           - read_figure (folder, "memory.stat", version->shared, 0));
    }

  return room;
}

/* Each line of the list is "number:controllers:group". That of version 2 names no controllers. */
static double
room_in_cgroups (const char *root)
{
  FILE *list = open_in (root, "proc/self/cgroup");
  double room = INFINITY;

  if (!list)
    return room;

  for (char line[PATH_MAX]; fgets (line, sizeof line, list);)
    {
      char *rest = line;

      strsep (&rest, ":");

      const char *controllers = strsep (&rest, ":");
      const char *group = strsep (&rest, "\n");

      if (group && !*controllers)
        room = fmin (room, room_in_cgroup (root, &CGROUP_V2, group));
      else if (group && strstr (controllers, "memory"))
        room = fmin (room, room_in_cgroup (root, &CGROUP_V1, group));
    }

  fclose (list);

  return room;
}

static double
room_under_rlimit (const char *root, int resource, const char *used)
{
  struct rlimit limit;

  return getrlimit (resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY
           ? (double) limit.rlim_cur - 1024 * read_figure (root, "proc/self/status", used, 0)
           : INFINITY;
}

static double
room_in_machine (const char *root __attribute__ ((unused)))
{
#ifdef __APPLE__
  /* It compresses and swaps as much as it must, so only what could never be resident is refused. */
  return (double) sysconf (_SC_PHYS_PAGES) * (double) sysconf (_SC_PAGESIZE);
#else
  return 1024
         * (read_figure (root, "proc/meminfo", "MemAvailable:", INFINITY)
            + read_figure (root, "proc/meminfo", "SwapFree:", 0));
#endif
}

double
sf_os_memory_at_hand (const char *root)
{
  const double process = fmin (room_under_rlimit (root, RLIMIT_AS, "VmSize:"),
                               room_under_rlimit (root, RLIMIT_DATA, "VmData:"));

  return fmax (fmin (fmin (room_in_machine (root), room_in_cgroups (root)), process), 0);
}

void *
sf_os_alloc (size_t bytes)
{
  const size_t alignment = bytes >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
  void *memory;

  if (posix_memalign (&memory, alignment, bytes > 0 ? bytes : 1) != 0)
    return NULL;

#ifdef MADV_HUGEPAGE
  /* Walking down an image touches a new small page in every row. */
  if (alignment == HUGE_PAGE)
    madvise (memory, bytes, MADV_HUGEPAGE);
#endif

  return memory;
}

void
sf_os_free (void *memory)
{
  free (memory);
}

double
sf_os_clock (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);

  return (double) now.tv_sec + 1e-9 * (double) now.tv_nsec;
}

/* The first line of /proc/stat counts ticks: in programs, in nice ones, in the kernel, idle, and
 * idle while a disk works. */
double
sf_os_spare_seconds (void)
{
  FILE *file = open_in ("/proc", "stat");
  char line[200];
  double idle = 0;

  if (!file)
    return 0;

  char *rest = fgets (line, sizeof line, file) ? strchr (line, ' ') : NULL;

  for (int column = 0; rest && column < 5; column++)
    idle += (column >= 3) * strtod (rest, &rest);
  fclose (file);

  return idle / (double) sysconf (_SC_CLK_TCK) + (double) clock () / CLOCKS_PER_SEC;
}

void
sf_os_sleep (int seconds)
{
  sleep (seconds);
}

bool
sf_os_cache_folder (char *path, size_t size)
{
  const char *cache = getenv ("XDG_CACHE_HOME");
  const char *home = getenv ("HOME");

  if (cache && *cache == '/')
    return (size_t) snprintf (path, size, "%s", cache) < size;

  return home && *home == '/' && (size_t) snprintf (path, size, "%s/.cache", home) < size;
}

void
sf_os_make_folder (const char *path)
{
  mkdir (path, 0700);
}

int
sf_os_lock_file (const char *path)
{
  const int file = open (path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

  /* Some network file systems have no locks, and are used without. */
  if (file < 0 || flock (file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
    return file;

  close (file);
  errno = EWOULDBLOCK;

  return -1;
}

void
sf_os_unlock_file (int lock)
{
  close (lock);
}

double
sf_os_file_age (const char *path)
{
  struct stat file;

  return stat (path, &file) == 0 ? difftime (time (NULL), file.st_mtime) : INFINITY;
}

void
sf_os_yield (void)
{
  sched_yield ();
}

int
sf_os_avoid_processor (int taken)
{
#ifdef __linux__
  cpu_set_t allowed;

  if (taken >= 0 && sched_getcpu () == taken
      && sched_getaffinity (0, sizeof allowed, &allowed) == 0)
    {
      cpu_set_t others = allowed;

      CPU_CLR (taken, &others);
      if (sched_setaffinity (0, sizeof others, &others) == 0)
        sched_setaffinity (0, sizeof allowed, &allowed);
    }

  return sched_getcpu ();
#else
  (void) taken;

  return -1;
#endif
}

void *
sf_os_load_library (const char *name)
{
  return dlopen (name, RTLD_NOW);
}

void *
sf_os_find_symbol (void *library, const char *name)
{
  return dlsym (library, name);
}

int
sf_os_mute_errors (void)
{
  flockfile (stderr);

  const int standard_error = fcntl (STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  const int sink = standard_error < 0 ? -1 : open ("/dev/null", O_WRONLY | O_CLOEXEC);

  if (sink >= 0)
    {
      dup2 (sink, STDERR_FILENO);
      close (sink);
    }

  return standard_error;
}

void
sf_os_unmute_errors (int standard_error)
{
  if (standard_error >= 0)
    {
      dup2 (standard_error, STDERR_FILENO);
      close (standard_error);
    }

  funlockfile (stderr);
}
