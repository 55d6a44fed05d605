/* For Linux and macOS. */
#define _GNU_SOURCE /* dladdr */
#include "filters/common/os.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <sys/prctl.h>
#endif

static volatile sig_atomic_t child_groups[2]; /* 0 where there is none */
static GSubprocess *children[2];
static volatile sig_atomic_t interruption;

char *
sf_os_real_path (const char *path)
{
  return realpath (path, NULL);
}

char *
sf_os_program_path (void)
{
#ifdef __APPLE__
  return sf_os_real_path (_dyld_get_image_name (0));
#else
  return sf_os_real_path ("/proc/self/exe");
#endif
}

char *
sf_os_library_path (const void *address)
{
  Dl_info library;

  return dladdr (address, &library) ? sf_os_real_path (library.dli_fname) : NULL;
}

char *
sf_os_media_type (const char *name, const guchar *head, gsize size)
{
  g_autofree char *content_type = g_content_type_guess (name, head, size, NULL);
  char *type = g_content_type_get_mime_type (content_type);

  return type ? type : g_strdup ("application/octet-stream");
}

gboolean
sf_os_is_terminal (FILE *stream)
{
  return isatty (fileno (stream));
}

/* These terminals show UTF-8 and obey escape sequences already. */
void
sf_os_prepare_terminal (void)
{
}

int
sf_os_lock_folder (const char *path)
{
  g_autofd int folder = g_open (path, O_RDONLY | O_CLOEXEC, 0);

  /* Some network file systems have no locks, and are used without. */
  if (folder >= 0 && flock (folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return -1;

  return g_steal_fd (&folder);
}

#ifdef __APPLE__
static void *
watch_parent (void *parent)
{
  while (getppid () == GPOINTER_TO_INT (parent))
    g_usleep (G_USEC_PER_SEC / 10);

  _exit (EXIT_FAILURE);
}
#endif

void
sf_os_end_with_parent (void)
{
#ifdef __APPLE__
  g_thread_unref (g_thread_new ("parent", watch_parent, GINT_TO_POINTER (getppid ())));
#else
  prctl (PR_SET_PDEATHSIG, SIGKILL);
#endif
}

static void
interrupt (int signal_number)
{
  interruption = signal_number;
  for (size_t i = 0; i < G_N_ELEMENTS (child_groups); i++)
    if (child_groups[i])
      kill (-child_groups[i], SIGKILL);
}

static void
prepare_child (G_GNUC_UNUSED gpointer data)
{
  setsid ();

  /* No thread outlives exec(). On macOS the child ends once it finds its input closed. */
#ifndef __APPLE__
  sf_os_end_with_parent ();
#endif
}

GSubprocess *
sf_os_start_child (GSubprocessLauncher *launcher, const char *const *argv, GError **error)
{
  static const int signals[] = { SIGHUP, SIGINT, SIGTERM };

  /* Those that are ignored, as under nohup, stay so. */
  for (size_t i = 0; i < G_N_ELEMENTS (signals); i++)
    if (signal (signals[i], interrupt) == SIG_IGN)
      (void) signal (signals[i], SIG_IGN);

  /* Writing to a child that has died must be an error, not our own end. */
  (void) signal (SIGPIPE, SIG_IGN);
  g_subprocess_launcher_set_child_setup (launcher, prepare_child, NULL, NULL);

  GSubprocess *child = g_subprocess_launcher_spawnv (launcher, argv, error);
  const char *id = child ? g_subprocess_get_identifier (child) : NULL;
  const int place = children[0] != NULL;

  children[place] = child;
  child_groups[place] = id ? (int) g_ascii_strtoll (id, NULL, 10) : 0;
  if (interruption)
    interrupt (interruption);

  return child;
}

void
sf_os_finish_child (GSubprocess *child)
{
  const int place = children[0] != child;

  g_subprocess_wait (child, NULL, NULL);
  child_groups[place] = 0;
  children[place] = NULL;
  g_object_unref (child);
}

static void
give_way (G_GNUC_UNUSED gpointer data)
{
  setpriority (PRIO_PROCESS, 0, 19);
}

void
sf_os_start_in_background (const char *program, const char *option)
{
  g_spawn_async ("/", (char *[]) { (char *) program, (char *) option, NULL }, NULL,
                 G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, give_way, NULL, NULL,
                 NULL);
}

gboolean
sf_os_is_interrupted (void)
{
  return interruption != 0;
}

void
sf_os_obey_interruption (void)
{
  if (!interruption)
    return;

  (void) signal (interruption, SIG_DFL);
  (void) raise (interruption);
}
