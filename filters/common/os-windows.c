/* For Windows 10 and later. */
#include "filters/common/os.h"

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <windows.h>

enum
{
  LONGEST_PATH = 32768
};

/* The shells leave patterns such as *.jpg to the program. This has MinGW's start-up expand them. */
int _dowildcard = -1;

static UINT console_code_page; /* as it was found */

/* Holds the child and all that it starts. They end when it is closed, at the latest with us. */
static _Atomic HANDLE job;
static atomic_bool is_interrupted;

static HANDLE
open_alone (const char *path, DWORD access, DWORD disposition, DWORD flags)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);

  return wide ? CreateFileW (wide, access, 0, NULL, disposition, flags, NULL)
              : INVALID_HANDLE_VALUE;
}

/* `length` is what the function that has filled `wide` has returned. The result lacks the prefix
 * that turns off the parsing of a path, as "/" and ".." must work in what is added to it. */
static char *
plain_path (const wchar_t *wide, DWORD length)
{
  static const char verbatim[] = "\\\\?\\";
  static const char network[] = "\\\\?\\UNC\\";
  g_autofree char *path =
    length > 0 && length < LONGEST_PATH ? g_utf16_to_utf8 (wide, -1, NULL, NULL, NULL) : NULL;

  if (path && g_str_has_prefix (path, network))
    return g_strconcat ("\\\\", path + strlen (network), NULL);

  return g_strdup (path && g_str_has_prefix (path, verbatim) ? path + strlen (verbatim) : path);
}

char *
sf_os_real_path (const char *path)
{
  /* Without access, it keeps no one out. */
  HANDLE file = open_alone (path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);

  if (file == INVALID_HANDLE_VALUE)
    return NULL;

  g_autofree wchar_t *wide = g_new (wchar_t, LONGEST_PATH);
  char *real = plain_path (wide, GetFinalPathNameByHandleW (file, wide, LONGEST_PATH, 0));

  CloseHandle (file);

  /* Some drives in memory and in the cloud cannot tell. */
  return real ? real : g_canonicalize_filename (path, NULL);
}

static char *
module_path (HMODULE module)
{
  g_autofree wchar_t *wide = g_new (wchar_t, LONGEST_PATH);
  g_autofree char *path = plain_path (wide, GetModuleFileNameW (module, wide, LONGEST_PATH));

  return path ? sf_os_real_path (path) : NULL;
}

char *
sf_os_program_path (void)
{
  return module_path (NULL);
}

char *
sf_os_library_path (const void *address)
{
  const DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS
                      | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
  HMODULE module;

  return GetModuleHandleExW (flags, address, &module) ? module_path (module) : NULL;
}

/* isatty() would also take NUL for one. */
gboolean
sf_os_is_terminal (FILE *stream)
{
  DWORD mode;

  return GetConsoleMode ((HANDLE) _get_osfhandle (_fileno (stream)), &mode);
}

static void
restore_console (void)
{
  (void) fflush (NULL);
  SetConsoleOutputCP (console_code_page);
}

void
sf_os_prepare_terminal (void)
{
  HANDLE errors = GetStdHandle (STD_ERROR_HANDLE);
  DWORD mode;

  console_code_page = GetConsoleOutputCP ();
  if (SetConsoleOutputCP (CP_UTF8))
    (void) atexit (restore_console);
  if (GetConsoleMode (errors, &mode))
    SetConsoleMode (errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* The lock is a file that no one else can open, and that the system removes when it is closed. It
 * lies beside the folder, which could not be removed otherwise. */
int
sf_os_lock_folder (const char *path)
{
  g_autofree char *folder = g_canonicalize_filename (path, NULL);
  g_autofree char *name = g_strconcat (folder, ".lock", NULL);
  HANDLE lock = open_alone (name, GENERIC_WRITE, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE);

  if (lock != INVALID_HANDLE_VALUE)
    return _open_osfhandle ((intptr_t) lock, _O_NOINHERIT);

  errno = GetLastError () == ERROR_SHARING_VIOLATION ? EWOULDBLOCK : EACCES;

  return -1;
}

/* The command's job sees to that already. */
void
sf_os_end_with_parent (void)
{
}

static BOOL WINAPI
interrupt (G_GNUC_UNUSED DWORD event)
{
  is_interrupted = TRUE;
  TerminateJobObject (job, STATUS_CONTROL_C_EXIT);

  return TRUE;
}

static void
make_job (void)
{
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
    .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
                                        | JOB_OBJECT_LIMIT_BREAKAWAY_OK,
  };

  job = CreateJobObjectW (NULL, NULL);
  SetInformationJobObject (job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  SetConsoleCtrlHandler (interrupt, TRUE);
}

static void
add_to_job (const char *id)
{
  HANDLE process =
    OpenProcess (PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, g_ascii_strtoull (id, NULL, 10));

  if (!process)
    return;

  AssignProcessToJobObject (job, process);
  CloseHandle (process);
}

GSubprocess *
sf_os_start_child (GSubprocessLauncher *launcher, const char *const *argv, GError **error)
{
  if (!job)
    make_job ();

  GSubprocess *child = g_subprocess_launcher_spawnv (launcher, argv, error);
  const char *id = child ? g_subprocess_get_identifier (child) : NULL;

  if (id)
    add_to_job (id);
  if (is_interrupted)
    interrupt (CTRL_C_EVENT);

  return child;
}

void
sf_os_finish_child (GSubprocess *child)
{
  g_subprocess_wait (child, NULL, NULL);
  g_object_unref (child);
}

/* GLib would open a console for it, and leave it in our job. */
void
sf_os_start_in_background (const char *program, const char *option)
{
  g_autofree char *line = g_strdup_printf ("\"%s.exe\" %s", program, option);
  g_autofree char *folder = g_path_get_dirname (program);
  STARTUPINFOA start = { .cb = sizeof start };
  PROCESS_INFORMATION child;

  if (CreateProcessA (NULL, line, NULL, NULL, FALSE,
                      DETACHED_PROCESS | IDLE_PRIORITY_CLASS | CREATE_BREAKAWAY_FROM_JOB, NULL,
                      folder, &start, &child))
    {
      CloseHandle (child.hThread);
      CloseHandle (child.hProcess);
    }
}

gboolean
sf_os_is_interrupted (void)
{
  return is_interrupted;
}

void
sf_os_obey_interruption (void)
{
  if (is_interrupted)
    exit ((int) STATUS_CONTROL_C_EXIT);
}
