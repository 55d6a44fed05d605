/* An ONNX file is a Protocol Buffers message, which is a list of numbered fields. */
#include "inference/weights.h"

#include <ctype.h>
#include <stdlib.h>

#include "core/memory.h"
#include "inference/quantize.h"

/* The fields' numbers in onnx.proto. */
enum
{
  MODEL_METADATA = 14,
  ENTRY_KEY = 1,
  ENTRY_VALUE = 2,
};

enum
{
  TEXT_BYTES = 256,
  MOST_LAYERS = 16,
};

/* An entry of the metadata. */
typedef struct
{
  char name[TEXT_BYTES];
  bool is_quantized;
  int rank;
  int64_t shape[SF_MAX_RANK];
  int layer_count;
  int64_t offsets[MOST_LAYERS];
} Entry;

typedef struct
{
  const uint8_t *next;
  const uint8_t *end;
} Bytes;

typedef struct
{
  int number;
  Bytes contents;
} Field;

static uint64_t
read_varint (Bytes *bytes)
{
  uint64_t value = 0;

  for (int shift = 0;; shift += 7)
    {
      value |= (uint64_t) (*bytes->next & 0x7f) << shift;
      if (*bytes->next++ < 0x80)
        return value;
    }
}

/* The messages that are read here hold only integers and fields with a length. */
static bool
read_field (Bytes *message, Field *field)
{
  if (message->next >= message->end)
    return false;

  const uint64_t tag = read_varint (message);
  const bool has_length = (tag & 7) == 2;
  const uint64_t integer = read_varint (message);

  field->number = (int) (tag >> 3);
  field->contents = (Bytes) { message->next, message->next + (has_length ? integer : 0) };
  message->next = field->contents.end;

  return true;
}

static Bytes
find_field (Bytes message, int number)
{
  for (Field field; read_field (&message, &field);)
    if (field.number == number)
      return field.contents;

  return message;
}

static const char *
text_of (Bytes bytes, char text[TEXT_BYTES])
{
  snprintf (text, TEXT_BYTES, "%.*s", (int) (bytes.end - bytes.next), (const char *) bytes.next);

  return text;
}

/* Reads those that follow the first word of `text`, and returns how many there were. */
static int
read_numbers (char *text, int64_t *numbers, int most)
{
  char *next = strchr (text, ' ');
  int count = 0;

  while (count < most && next[0] == ' ' && isdigit ((unsigned char) next[1]))
    numbers[count++] = strtoll (next, &next, 10);

  return count;
}

static Entry
read_entry (Bytes message)
{
  char text[TEXT_BYTES];
  Entry entry = { 0 };

  text_of (find_field (message, ENTRY_KEY), entry.name);
  text_of (find_field (message, ENTRY_VALUE), text);
  entry.is_quantized = strstr (text, "int8") == text;
  entry.rank = read_numbers (text, entry.shape, SF_MAX_RANK);
  entry.layer_count = read_numbers (strstr (text, " at ") + 1, entry.offsets, MOST_LAYERS);

  return entry;
}

/* Names the tensor after the entry, and returns its memory for all the layers. */
static void *
add (SfWeights *weights, SfTensor tensor, const Entry *entry, const char *suffix)
{
  char *name = weights->names[weights->count];

  if (weights->count == SF_MAX_WEIGHTS
      || snprintf (name, SF_WEIGHT_NAME_BYTES, "%s%s", entry->name, suffix) >= SF_WEIGHT_NAME_BYTES)
    return NULL;

  tensor.name = name;
  tensor.values = sf_alloc (entry->layer_count, sf_tensor_bytes (&tensor));
  weights->tensors[weights->count++] = tensor;

  return tensor.values;
}

static SfStatus
read_at (FILE *file, int64_t offset, void *values, size_t bytes)
{
  return fseek (file, (long) offset, SEEK_SET) == 0 && fread (values, 1, bytes, file) == bytes
           ? SF_OK
           : SF_ERROR_WEIGHTS_CUT;
}

static SfStatus
read_floats (SfWeights *weights, const Entry *entry, FILE *file)
{
  SfTensor tensor = { .element = SF_ELEMENT_FLOAT, .rank = entry->rank };

  memcpy (tensor.shape, entry->shape, sizeof tensor.shape);

  const size_t bytes = sf_tensor_bytes (&tensor);
  uint8_t *values = add (weights, tensor, entry, "");

  if (!values)
    return SF_ERROR_MEMORY;

  for (int i = 0; i < entry->layer_count; i++)
    SF_TRY (read_at (file, entry->offsets[i], values + i * bytes, bytes));

  return SF_OK;
}

static SfStatus
read_quantized (SfWeights *weights, const Entry *entry, FILE *file)
{
  const int rows = (int) entry->shape[0];
  const int columns = (int) entry->shape[1];
  int8_t *levels =
    add (weights, (SfTensor) { NULL, SF_ELEMENT_INT8, 2, { columns, rows }, NULL }, entry, "");
  float *scales =
    add (weights, (SfTensor) { NULL, SF_ELEMENT_FLOAT, 1, { rows }, NULL }, entry, " scales");
  SF_AUTO_PLANE matrix = { 0 };

  SF_TRY (levels && scales ? sf_plane_init (&matrix, columns, rows, sizeof (float))
                           : SF_ERROR_MEMORY);

  for (int i = 0; i < entry->layer_count; i++, levels += sf_plane_area (&matrix), scales += rows)
    {
      SF_TRY (read_at (file, entry->offsets[i], matrix.pixels, sf_plane_bytes (&matrix)));
      SF_TRY (sf_quantize (&matrix, levels, scales));
    }

  return SF_OK;
}

SfStatus
sf_weights_read (SfWeights *weights, SfOnnxGraph graph, FILE *file)
{
  Bytes message = { graph.bytes, graph.bytes + graph.size };

  for (Field field; read_field (&message, &field);)
    if (field.number == MODEL_METADATA)
      {
        const Entry entry = read_entry (field.contents);

        SF_TRY ((entry.is_quantized ? read_quantized : read_floats) (weights, &entry, file));
      }

  return SF_OK;
}

void
sf_weights_clear (SfWeights *weights)
{
  while (weights->count > 0)
    sf_free (weights->tensors[--weights->count].values);
}
