/* A tiny model of two graphs, which are written here field by field. */
#include <glib/gstdio.h>

#include "inference/quantize.h"
#include "inference/session.h"
#include "tests.h"

static const float WEIGHTS[] = { -1, 10, 20, 30, 40 }; /* Layer 0 is from 10 on, and 1 from -1. */

typedef GString *Message;

static Message
integer (Message message, int number, int value)
{
  message = message ? message : g_string_new (NULL);

  return g_string_append_c (g_string_append_c (message, (char) (number << 3)), (char) value);
}

/* The length always takes two bytes. */
static Message
nested (Message message, int number, Message contents)
{
  const char head[] = { (char) (number << 3 | 2), (char) (contents->len | 0x80),
                        (char) (contents->len >> 7) };

  message = g_string_append_len (message ? message : g_string_new (NULL), head, sizeof head);
  g_string_append_len (message, contents->str, (gssize) contents->len);
  g_string_free (contents, TRUE);

  return message;
}

static Message
text (Message message, int number, const char *value)
{
  return nested (message, number, g_string_new (value));
}

/* A ValueInfoProto of any shape. Floats are type 1, and 64-bit integers type 7. */
static Message
tensor_info (const char *name, int type)
{
  return nested (text (NULL, 1, name), 2, nested (NULL, 1, integer (NULL, 1, type)));
}

/* found = OPERATOR (table, given), and shape = Shape (found). */
static Message
graph_of (const char *operator, int given_type)
{
  Message node = text (text (text (text (NULL, 1, "table"), 1, "given"), 2, "found"), 4, operator);
  Message graph = text (nested (NULL, 1, node), 2, "test");
  Message place = text (text (NULL, 1, "table"), 2, "float 4 at 4 0");

  nested (graph, 1, text (text (text (NULL, 1, "found"), 2, "shape"), 4, "Shape"));
  nested (graph, 11, tensor_info ("table", 1));
  nested (graph, 11, tensor_info ("given", given_type));
  nested (graph, 12, tensor_info ("found", 1));
  nested (graph, 12, tensor_info ("shape", 7));

  return nested (nested (nested (integer (NULL, 1, 8), 7, graph), 8, integer (NULL, 2, 17)), 14,
                 place);
}

/* The file is overwritten and cut before the session is returned. NULL skips the test. */
static SfSession *
open_session (void)
{
  g_autoptr (GString) gather = graph_of ("Gather", 7);
  g_autoptr (GString) add = graph_of ("Add", 1);
  const SfModel model = {
    .file = "weights",
    .size = sizeof WEIGHTS,
    .graphs = { { (uint8_t *) gather->str, gather->len }, { (uint8_t *) add->str, add->len } },
  };
  const char *folder = g_get_user_data_dir ();
  g_autofree char *path = g_build_filename (folder, model.file, NULL);
  SfSession *session = NULL;

  if (sf_session_load_runtime (NULL) != SF_OK)
    {
      g_test_skip ("no ONNX Runtime");
      return NULL;
    }

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, (const char *) WEIGHTS, sizeof WEIGHTS, NULL));
  assert_ok (sf_session_open (&session, &model, folder, &(SfJob) { 0 }));
  g_assert_true (
    g_file_set_contents_full (path, "other bytes", -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));

  return session;
}

static SfStatus
gather (SfSession *session, int64_t *indices, int count, float *found, const SfJob *job)
{
  int64_t shape = 0;
  const SfInference inference = {
    .inputs = { { "given", SF_ELEMENT_INT64, 1, { count }, indices } },
    .outputs = { { "shape", SF_ELEMENT_INT64, 1, { 1 }, &shape },
                 { "found", SF_ELEMENT_FLOAT, 1, { count }, found } },
  };

  SF_TRY (sf_session_run (session, &inference, &(SfMeter) { .job = job }));
  g_assert_cmpint (shape, ==, count);

  return SF_OK;
}

static void
test_threads_share_two_graphs (void)
{
  SF_AUTO_SESSION session = open_session ();

  if (!session)
    return;

#pragma omp parallel for num_threads(4)
  for (int i = 0; i < 40; i++)
    {
      const SfJob job = { 0 };
      float found[4];
      const SfInference add = {
        .graph = 1,
        .layer = i % 2,
        .inputs = { { "given", SF_ELEMENT_FLOAT, 0, { 0 }, &(float) { i } } },
        .outputs = { { "found", SF_ELEMENT_FLOAT, 1, { 4 }, found } },
      };

      assert_ok (gather (session, (int64_t[]) { 3, 2, 1, 0 }, 1 + i % 4, found, &job));
      g_assert_cmpfloat (found[i % 4], ==, 40 - 10 * (i % 4));
      assert_ok (sf_session_run (session, &add, NULL));
      g_assert_cmpfloat (found[2], ==, WEIGHTS[3 - i % 2] + i);
    }
}

static bool
refuse (G_GNUC_UNUSED double fraction, G_GNUC_UNUSED void *data)
{
  return false;
}

static void
test_it_outlives_a_failure_and_a_cancelled_run (void)
{
  SF_AUTO_SESSION session = open_session ();
  char error[SF_ERROR_BYTES];
  float found;

  if (!session)
    return;

  g_assert_cmpint (gather (session, &(int64_t) { 77 }, 1, &found, &(SfJob) { 0 }), ==,
                   SF_ERROR_RUNTIME_FAILED);
  sf_session_last_error (error);
  g_assert_nonnull (strstr (error, "77"));
  g_assert_cmpint (gather (session, &(int64_t) { 0 }, 1, &found, &(SfJob) { .progress = refuse }),
                   ==, SF_CANCELLED);
  assert_ok (gather (session, &(int64_t) { 1 }, 1, &found, &(SfJob) { 0 }));
  g_assert_cmpfloat (found, ==, 20);
}

/* The first rows are all one value, which is the worst for a pair, and all zeros. */
static void
test_levels_are_nearest_and_never_saturate (void)
{
  enum
  {
    ROWS = 36,
    COLUMNS = 38
  };
  float values[ROWS][COLUMNS];
  int8_t levels[COLUMNS][ROWS];
  float scales[ROWS];

  for (int y = 0; y < ROWS; y++)
    for (int x = 0; x < COLUMNS; x++)
      values[y][x] = (float) (y - 1) * (y < 3 ? 1 : (float) g_test_rand_double_range (-1, 1));

  assert_ok (sf_quantize (&(SfPlane) { values, COLUMNS, ROWS, sizeof (float) }, *levels, scales));

  for (int y = 0; y < ROWS; y++)
    {
      int peak = 0;

      for (int x = 0; x < COLUMNS; x++)
        {
          g_assert_cmpfloat_with_epsilon (levels[x][y], values[y][x] / scales[y], 0.501);
          peak = MAX (peak, MAX (abs (levels[x][y]), abs (levels[x][y] + levels[x ^ 1][y])));
        }

      g_assert_cmpint (UINT8_MAX * peak, <=, INT16_MAX);
      g_assert_cmpint (peak, >=, y == 1 ? 0 : 126);
    }
}

void
add_session_tests (void)
{
  g_test_add_func ("/session/quantize", test_levels_are_nearest_and_never_saturate);
  g_test_add_func ("/session/threads-share-two-graphs", test_threads_share_two_graphs);
  g_test_add_func ("/session/failure-and-cancel", test_it_outlives_a_failure_and_a_cancelled_run);
}
