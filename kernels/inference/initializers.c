/* An ONNX file is a Protocol Buffers message, which is a list of numbered fields. */
#include "inference/initializers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The fields' numbers in onnx.proto. */
enum
{
  MODEL_GRAPH = 7,
  GRAPH_INITIALIZER = 5,
  TENSOR_DIMS = 1,
  TENSOR_NAME = 8,
  TENSOR_EXTERNAL_DATA = 13,
  ENTRY_KEY = 1,
  ENTRY_VALUE = 2,
};

enum
{
  TEXT_BYTES = 256
};

typedef struct
{
  const uint8_t *next;
  const uint8_t *end;
} Bytes;

typedef struct
{
  int number;
  uint64_t integer;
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

  field->number = (int) (tag >> 3);
  field->integer = read_varint (message);
  field->contents = (Bytes) { message->next, message->next + (has_length ? field->integer : 0) };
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

/* Its values stay NULL if the graph itself holds them. */
static SfTensor
read_tensor (Bytes message, uint8_t *weights, char name[TEXT_BYTES])
{
  SfTensor tensor = { .name = text_of (find_field (message, TENSOR_NAME), name) };
  char text[TEXT_BYTES];

  for (Field field; read_field (&message, &field);)
    if (field.number == TENSOR_DIMS && tensor.rank < SF_MAX_RANK)
      tensor.shape[tensor.rank++] = (int64_t) field.integer;
    else if (field.number == TENSOR_EXTERNAL_DATA
             && strcmp (text_of (find_field (field.contents, ENTRY_KEY), text), "offset") == 0)
      tensor.values =
        weights + strtoull (text_of (find_field (field.contents, ENTRY_VALUE), text), NULL, 10);

  return tensor;
}

SfStatus
sf_initializers_for_each (SfOnnxGraph graph, uint8_t *weights, SfInitializerFunc function,
                          void *data)
{
  Bytes message = find_field ((Bytes) { graph.bytes, graph.bytes + graph.size }, MODEL_GRAPH);
  char name[TEXT_BYTES];

  for (Field field; read_field (&message, &field);)
    if (field.number == GRAPH_INITIALIZER)
      {
        const SfTensor tensor = read_tensor (field.contents, weights, name);

        if (tensor.values)
          SF_TRY (function (&tensor, data));
      }

  return SF_OK;
}
