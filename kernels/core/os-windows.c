/* For Windows 10 and later. Paths are in UTF-8 for every library, thanks to os-windows.manifest. */
#include "core/os.h"

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <math.h>
#include <share.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum
{
  CACHE_LINE = 64
};

/* Windows promises no more than it has, and the first figure is what it has left to promise. */
double
sf_os_memory_at_hand (const char *root __attribute__ ((unused)))
{
  MEMORYSTATUSEX memory = { .dwLength = sizeof memory };

  return GlobalMemoryStatusEx (&memory)
           ? fmin ((double) memory.ullAvailPageFile, (double) memory.ullAvailVirtual)
           : INFINITY;
}

void *
sf_os_alloc (size_t bytes)
{
  return _aligned_malloc (bytes > 0 ? bytes : 1, CACHE_LINE);
}

void
sf_os_free (void *memory)
{
  _aligned_free (memory);
}

double
sf_os_clock (void)
{
  LARGE_INTEGER ticks;
  LARGE_INTEGER per_second;

  QueryPerformanceCounter (&ticks);
  QueryPerformanceFrequency (&per_second);

  return (double) ticks.QuadPart / (double) per_second.QuadPart;
}

static double
seconds_in (FILETIME time)
{
  return 1e-7 * (ldexp (time.dwHighDateTime, 32) + time.dwLowDateTime);
}

double
sf_os_spare_seconds (void)
{
  FILETIME idle;
  FILETIME kernel;
  FILETIME user;
  FILETIME ignored;

  return GetSystemTimes (&idle, NULL, NULL)
             && GetProcessTimes (GetCurrentProcess (), &ignored, &ignored, &kernel, &user)
           ? seconds_in (idle) + seconds_in (kernel) + seconds_in (user)
           : 0;
}

void
sf_os_sleep (int seconds)
{
  Sleep (1000 * seconds);
}

bool
sf_os_cache_folder (char *path, size_t size)
{
  const char *cache = getenv ("LOCALAPPDATA");

  return cache && *cache && (size_t) snprintf (path, size, "%s", cache) < size;
}

void
sf_os_make_folder (const char *path)
{
  CreateDirectoryA (path, NULL);
}

int
sf_os_lock_file (const char *path)
{
  const int file =
    _sopen (path, _O_WRONLY | _O_CREAT | _O_TRUNC | _O_NOINHERIT, _SH_DENYWR, _S_IREAD | _S_IWRITE);

  if (file < 0 && _doserrno == ERROR_SHARING_VIOLATION)
    errno = EWOULDBLOCK;

  return file;
}

void
sf_os_unlock_file (int lock)
{
  _close (lock);
}

double
sf_os_file_age (const char *path)
{
  struct _stat64 file;

  return _stat64 (path, &file) == 0 ? difftime (time (NULL), file.st_mtime) : INFINITY;
}

void
sf_os_yield (void)
{
  SwitchToThread ();
}

int
sf_os_avoid_processor (int taken)
{
  (void) taken;

  return -1;
}

void *
sf_os_load_library (const char *name)
{
  char path[4 * MAX_PATH];

  /* The current folder may hold anyone's files. Setting another, as GIMP does, takes it out of the
   * search. */
  if (GetDllDirectoryA (sizeof path, path) == 0 && GetSystemDirectoryA (path, sizeof path) > 0)
    SetDllDirectoryA (path);

  if (!strpbrk (name, "/\\"))
    return LoadLibraryA (name);

  /* What the library needs is looked for beside it, if its path is in full. */
  const DWORD length = GetFullPathNameA (name, sizeof path, path, NULL);

  return length > 0 && length < sizeof path
           ? LoadLibraryExA (path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH)
           : NULL;
}

void *
sf_os_find_symbol (void *library, const char *name)
{
  return (void *) GetProcAddress (library, name);
}

int
sf_os_mute_errors (void)
{
  _lock_file (stderr);

  /* A program with windows may have no standard error. */
  const int standard_error = _fileno (stderr) < 0 ? -1 : _dup (_fileno (stderr));
  const int sink = standard_error < 0 ? -1 : _open ("NUL", _O_WRONLY | _O_NOINHERIT);

  if (sink >= 0)
    {
      _dup2 (sink, _fileno (stderr));
      _close (sink);
    }

  return standard_error;
}

void
sf_os_unmute_errors (int standard_error)
{
  if (standard_error >= 0)
    {
      _dup2 (standard_error, _fileno (stderr));
      _close (standard_error);
    }

  _unlock_file (stderr);
}
