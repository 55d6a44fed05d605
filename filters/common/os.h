/* All that the plug-in, the command and the live filter need of the operating system beyond GLib.
 * See os-posix.c and os-windows.c. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

/* Paths. These resolve every link, and return NULL if they cannot. */

char *sf_os_real_path (const char *path);
char *sf_os_program_path (void);

/* Of the shared library that holds a function or a constant. */
char *sf_os_library_path (const void *address);

/* Files. */

/* The media type that a file's name claims, or if `name` is NULL, that its first bytes show. */
char *sf_os_media_type (const char *name, const guchar *head, gsize size);

gboolean sf_os_is_terminal (FILE *stream);

/* Has the terminal show file names and obey escape sequences, until the process ends. */
void sf_os_prepare_terminal (void);

/* Locks a folder against other processes until the returned descriptor is closed, or the process
 * ends. Returns -1 and sets errno if it cannot: to EWOULDBLOCK if another holds the lock. */
int sf_os_lock_folder (const char *path);

/* Processes. */

void sf_os_end_with_parent (void);

/* Starts a program that never outlives this one, and that an interruption ends at once, with all
 * that it has started in turn. There are at most two such children at a time. */
GSubprocess *sf_os_start_child (GSubprocessLauncher *launcher, const char *const *argv,
                                GError **error);

/* Waits for its end, and frees it. */
void sf_os_finish_child (GSubprocess *child);

/* Starts a program at the lowest priority, which may outlive this one. It gets no terminal, and no
 * file or folder of ours that somebody might wait for. A failure is not reported. */
void sf_os_start_in_background (const char *program, const char *option);

/* Whether, since the first child was started, the user or the system has asked us to end. */
gboolean sf_os_is_interrupted (void);

/* If so, ends this process in the way that was asked, so that a shell ends its loop as well. */
void sf_os_obey_interruption (void);
