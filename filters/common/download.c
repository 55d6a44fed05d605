/* The pauses follow https://huggingface.co/docs/hub/rate-limits and the hub's own client. */
#include "filters/common/download.h"

#include <curl/curl.h>

enum
{
  MOST_RETRIES = 5,     /* in a row that bring nothing */
  LONGEST_BACKOFF = 8,  /* in seconds, where the server names no time */
  LONGEST_PAUSE = 600,  /* twice the hub's window. Beyond it, the user had better come back later */
  PATIENCE_SECONDS = 60 /* with a silent server */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CURL, curl_easy_cleanup)

typedef struct
{
  SfDownload *download;
  CURL *curl;
  size_t first_offset;
  size_t attempt_offset;
  size_t attempt_count; /* of the bytes that this attempt has brought */
  char reason[CURL_ERROR_SIZE];
  GError *error; /* the caller's */
} Transfer;

static long
response_code (const Transfer *transfer)
{
  long code = 0;

  curl_easy_getinfo (transfer->curl, CURLINFO_RESPONSE_CODE, &code);

  return code;
}

/* A server that knows no ranges sends the whole file again, and what is here already is skipped. */
static size_t
pass_on (const char *bytes, G_GNUC_UNUSED size_t size, size_t count, void *data)
{
  Transfer *transfer = data;
  SfDownload *download = transfer->download;
  const size_t start = response_code (transfer) == 206 ? transfer->attempt_offset : 0;
  const size_t known = MIN (download->offset - (start + transfer->attempt_count), count);

  transfer->attempt_count += count;
  download->offset += count - known;

  return download->receive (bytes + known, count - known, download->data, &transfer->error) ? count
                                                                                            : 0;
}

static int
wants_to_stop (void *data, G_GNUC_UNUSED curl_off_t total, G_GNUC_UNUSED curl_off_t received,
               G_GNUC_UNUSED curl_off_t total_up, G_GNUC_UNUSED curl_off_t sent)
{
  Transfer *transfer = data;

  return transfer->error
         || !transfer->download->go_on (0, transfer->download->data, &transfer->error);
}

static void
set_options (CURL *curl, Transfer *transfer)
{
  curl_easy_setopt (curl, CURLOPT_URL, transfer->download->address);
  curl_easy_setopt (curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt (curl, CURLOPT_USERAGENT, "seamfield/" PACKAGE_VERSION);
  curl_easy_setopt (curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt (curl, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt (curl, CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt (curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt (curl, CURLOPT_CONNECTTIMEOUT, (long) PATIENCE_SECONDS);
  curl_easy_setopt (curl, CURLOPT_LOW_SPEED_TIME, (long) PATIENCE_SECONDS);
  curl_easy_setopt (curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt (curl, CURLOPT_ERRORBUFFER, transfer->reason);
  curl_easy_setopt (curl, CURLOPT_WRITEFUNCTION, pass_on);
  curl_easy_setopt (curl, CURLOPT_WRITEDATA, transfer);
  curl_easy_setopt (curl, CURLOPT_XFERINFOFUNCTION, wants_to_stop);
  curl_easy_setopt (curl, CURLOPT_XFERINFODATA, transfer);
  curl_easy_setopt (curl, CURLOPT_NOPROGRESS, 0L);
#ifdef G_OS_WIN32
  /* It comes without certificates. */
  curl_easy_setopt (curl, CURLOPT_SSL_OPTIONS, (long) CURLSSLOPT_NATIVE_CA);
#endif
}

/* A range beyond the file's end (416) means that there is no more, which the caller has to judge.
 */
static CURLcode
attempt (Transfer *transfer)
{
  const size_t offset = transfer->download->offset;
  g_autofree char *range = offset ? g_strdup_printf ("%" G_GSIZE_FORMAT "-", offset) : NULL;

  transfer->attempt_offset = offset;
  transfer->attempt_count = 0;
  curl_easy_setopt (transfer->curl, CURLOPT_RANGE, range);

  const CURLcode result = curl_easy_perform (transfer->curl);

  return response_code (transfer) == 416 ? CURLE_OK : result;
}

/* Someone who is offline from the start hears so at once. */
static gboolean
may_pass (const Transfer *transfer, CURLcode result)
{
  const long code = response_code (transfer);

  if (result == CURLE_HTTP_RETURNED_ERROR)
    return code == 408 || code == 429 || code == 500 || (code >= 502 && code <= 504);

  return code / 100 == 2 || transfer->download->offset > transfer->first_offset;
}

/* The hub's limit reads `RateLimit: "resolvers";r=0;t=55`, where t is rounded down to seconds. */
static gint64
seconds_to_pause (const Transfer *transfer, int failures)
{
  struct curl_header *limit = NULL;
  g_autoptr (GRegex) reset = g_regex_new (";\\s*t\\s*=\\s*(\\d{1,9})", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  curl_off_t retry_after = 0;

  curl_easy_getinfo (transfer->curl, CURLINFO_RETRY_AFTER, &retry_after);
  if (response_code (transfer) == 429
      && curl_easy_header (transfer->curl, "RateLimit", 0, CURLH_HEADER, -1, &limit) == CURLHE_OK
      && g_regex_match (reset, limit->value, 0, &match))
    {
      g_autofree char *seconds = g_match_info_fetch (match, 1);

      return MAX (g_ascii_strtoll (seconds, NULL, 10) + 1, retry_after);
    }

  return retry_after > 0 ? retry_after : MIN (1 << failures, LONGEST_BACKOFF);
}

static gboolean
wait_for (const SfDownload *download, gint64 seconds, GError **error)
{
  for (int tenths = 10 * (int) seconds; tenths > 0; tenths--)
    {
      if (!download->go_on ((tenths + 9) / 10, download->data, error))
        return FALSE;
      g_usleep (G_USEC_PER_SEC / 10);
    }

  return TRUE;
}

gboolean
sf_download (SfDownload *download, GError **error)
{
  g_autoptr (CURL) curl = curl_easy_init ();
  Transfer transfer = { .download = download, .curl = curl, .first_offset = download->offset };
  CURLcode result;

  set_options (curl, &transfer);
  for (int failures = 0; (result = attempt (&transfer)) != CURLE_OK && !transfer.error; failures++)
    {
      if (download->offset > transfer.attempt_offset)
        failures = 0;

      const gint64 pause = seconds_to_pause (&transfer, failures);

      if (!may_pass (&transfer, result) || failures == MOST_RETRIES || pause > LONGEST_PAUSE
          || !wait_for (download, pause, &transfer.error))
        break;
    }

  if (transfer.error)
    g_propagate_error (error, transfer.error);
  else if (result != CURLE_OK)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED,
                         *transfer.reason ? transfer.reason : curl_easy_strerror (result));

  return !transfer.error && result == CURLE_OK;
}
