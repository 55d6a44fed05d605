/* libcurl is loaded only here. Linked in, it and the 28 libraries that it brings would add half to
 * the time that the plug-in takes to load, at every call. */
#include "filters/common/download.h"

#include <glib/gi18n.h>

#include "core/os.h"
#include "filters/common/fail.h"

#ifdef HAVE_LIBCURL
#include <curl/curl.h>

static const long PATIENCE_SECONDS = 60;

#define FIND(library, name) ((__typeof__ (&(name))) sf_os_find_symbol (library, #name))

typedef struct
{
  SfReceiveFunc receive;
  void *data;
  GError *error;
} Receiver;

static size_t
pass_on (const char *bytes, size_t size, size_t count, void *data)
{
  Receiver *receiver = data;

  return receiver->receive (bytes, size * count, receiver->data, &receiver->error) ? count : 0;
}

static int
ask_to_go_on (void *data, G_GNUC_UNUSED curl_off_t total, G_GNUC_UNUSED curl_off_t received,
              G_GNUC_UNUSED curl_off_t total_up, G_GNUC_UNUSED curl_off_t sent)
{
  Receiver *receiver = data;

  return receiver->error || !receiver->receive ("", 0, receiver->data, &receiver->error);
}

static CURLcode
perform (void *library, const char *address, Receiver *receiver, char *reason)
{
  __auto_type set = FIND (library, curl_easy_setopt);
  CURL *curl = FIND (library, curl_easy_init) ();

  set (curl, CURLOPT_URL, address);
  set (curl, CURLOPT_PROTOCOLS_STR, "http,https");
  set (curl, CURLOPT_USERAGENT, "seamfield/" PACKAGE_VERSION);
  set (curl, CURLOPT_FOLLOWLOCATION, 1L);
  set (curl, CURLOPT_MAXREDIRS, 10L);
  set (curl, CURLOPT_FAILONERROR, 1L);
  set (curl, CURLOPT_NOSIGNAL, 1L);
  set (curl, CURLOPT_CONNECTTIMEOUT, PATIENCE_SECONDS);
  set (curl, CURLOPT_LOW_SPEED_TIME, PATIENCE_SECONDS);
  set (curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  set (curl, CURLOPT_ERRORBUFFER, reason);
  set (curl, CURLOPT_WRITEFUNCTION, pass_on);
  set (curl, CURLOPT_WRITEDATA, receiver);
  set (curl, CURLOPT_XFERINFOFUNCTION, ask_to_go_on);
  set (curl, CURLOPT_XFERINFODATA, receiver);
  set (curl, CURLOPT_NOPROGRESS, 0L);
#ifdef G_OS_WIN32
  set (curl, CURLOPT_SSL_OPTIONS, (long) CURLSSLOPT_NATIVE_CA); /* it comes without certificates */
#endif

  const CURLcode result = FIND (library, curl_easy_perform) (curl);

  FIND (library, curl_easy_cleanup) (curl);

  return result;
}

static gboolean
download_with (void *library, const char *address, Receiver *receiver, GError **error)
{
  char reason[CURL_ERROR_SIZE] = "";
  const CURLcode result = perform (library, address, receiver, reason);

  if (receiver->error)
    g_propagate_error (error, receiver->error);
  else if (result != CURLE_OK)
    sf_fail (error, _ ("The download of %s has failed: %s"), address,
             *reason ? reason : FIND (library, curl_easy_strerror) (result));

  return !receiver->error && result == CURLE_OK;
}
#endif

gboolean
sf_download (G_GNUC_UNUSED const char *address, G_GNUC_UNUSED SfReceiveFunc receive,
             G_GNUC_UNUSED void *data, GError **error)
{
#ifdef HAVE_LIBCURL
  static const char *const names[] = { "libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib",
                                       "libcurl-4.dll" };

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      void *library = sf_os_load_library (names[i]);

      if (library)
        return download_with (library, address, &(Receiver) { receive, data, NULL }, error);
    }
#endif

  return sf_fail (error,
                  _ ("Seamfield cannot download without libcurl. Fetch %s yourself, and run: "
                     "seamfield model install --from FOLDER"),
                  address);
}
