/* Fetches a file over HTTP or HTTPS.
 *
 * download.c is a module of its own, which the installer loads. Linked in, libcurl and the 28
 * libraries that it brings would add half to the time that the plug-in takes to load. */
#pragma once

#include <gio/gio.h>
#include <gmodule.h>

#define SF_DOWNLOAD_MODULE "seamfield-download"

typedef struct
{
  const char *address;
  size_t offset; /* how much of the file the caller has. It grows with the download */

  /* Each of these stops the download by failing. The second is called at least once a second, with
   * the seconds that are left of a pause before the next attempt, or else with 0. */
  gboolean (*receive) (const void *bytes, size_t count, void *data, GError **error);
  gboolean (*go_on) (int pause, void *data, GError **error);
  void *data;
} SfDownload;

/* Waits when the server says so, and resumes when the connection breaks. A failure of its own is
 * G_IO_ERROR_NOT_CONNECTED, with libcurl's text. */
G_MODULE_EXPORT gboolean sf_download (SfDownload *download, GError **error);
