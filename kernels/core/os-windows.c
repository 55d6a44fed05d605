/* For Windows 10 and later. Paths are in UTF-8 for every library, thanks to os-windows.manifest. */
#include "core/os.h"

#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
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
