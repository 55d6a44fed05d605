/* XMP, as a list of its outermost properties. Each is kept whole, or not at all. */
#include <glib/gi18n.h>

#include "batch/metadata/metadata.h"

#define RDF "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
#define NOTE "http://ns.adobe.com/xmp/note/"

/* A field's name is the address of its namespace, and then its own. */
static const SfFieldRule rules[] = {
  { .pattern = "ns\\.adobe\\.com/(xap/1\\.0/(t/pg/)?(Thumbnails|PageInfo)|xmp/note/|hdr-gain-map/)|"
               "ns\\.google\\.com/photos/1\\.0/(camera|container)/|ns\\.apple\\.com/(HDR|pixel)" },
  { "ns\\.google\\.com/photos/(1\\.0/(depthmap|focus)|dd)/|ns\\.apple\\.com/depth", FALSE,
    N_ ("a depth map") },
  { .pattern = "photoshop/1\\.0/TextLayers$" }, /* the words that the picture showed */
  /* Camera Raw's masks and retouched patches are bitmaps in an encoding of its own. */
  { "camera-raw-settings/1\\.0/Table_", FALSE, N_ ("Photoshop's own data") },
  { "ns\\.google\\.com/photos/1\\.0/image/", FALSE, N_ ("a second picture") },
  { "ns\\.google\\.com/photos/1\\.0/panorama/", TRUE, N_ ("the geometry of its panorama") },
  { "schemas/regions/|RegionInfo$|ImageRegion$|acdsee\\.com/regions/|faceinfo", FALSE,
    N_ ("the regions of faces and objects") },
  { "exif/1\\.0/Subject(Area|Location)$", .is_position = TRUE },
  { "camera-raw-settings/1\\.0/"
    "(Crop|HasCrop|Retouch|RedEye|Upright|.*BasedCorrections|.*Mask(?!ing))",
    .is_position = TRUE },
  { NULL },
};

/* These namespaces hold words, dates and settings, of any length. */
static const char known_namespaces[] =
  "^https?://(purl\\.org/dc/|ns\\.adobe\\.com/(xap|photoshop|exif|tiff|lightroom|pdf|camera-raw|"
  "xmp/1\\.0/DynamicMedia)|iptc\\.org/std/|ns\\.useplus\\.org/|cipa\\.jp/exif/|"
  "creativecommons\\.org/|www\\.digikam\\.org/|ns\\.microsoft\\.com/|prismstandard\\.org/|"
  "rs\\.tdwg\\.org/|ns\\.acdsee\\.com/|ns\\.iview-multimedia\\.com/|www\\.metadataworkinggroup)";

typedef struct
{
  char *name; /* with its prefix */
  GString *xml;
  gsize text_size; /* of its values */
} Property;

typedef struct
{
  GPtrArray *properties;
  GTree *namespaces; /* from a prefix with its colon to the address */

  /* While it is read. */
  int depth; /* of the element, where rdf:RDF is 1; 0 outside that */
} Packet;

enum
{
  DESCRIPTION_DEPTH = 2,
  PROPERTY_DEPTH = 3,
};

static void
free_property (gpointer data)
{
  Property *property = data;

  g_free (property->name);
  g_string_free (property->xml, TRUE);
  g_free (property);
}

static void
clear_packet (Packet *packet)
{
  g_ptr_array_unref (packet->properties);
  g_tree_unref (packet->namespaces);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Packet, clear_packet)

static Property *
add_property (Packet *packet, const char *name)
{
  Property *property =
    g_memdup2 (&(Property) { g_strdup (name), g_string_new (NULL), 0 }, sizeof (Property));

  g_ptr_array_add (packet->properties, property);

  return property;
}

static Property *
last_property (const Packet *packet)
{
  return packet->properties->pdata[packet->properties->len - 1];
}

static void
append_text (Property *property, const char *text, gssize size)
{
  g_autofree char *escaped = g_markup_escape_text (text, size);

  g_string_append (property->xml, escaped);
  property->text_size += strlen (g_strstrip (escaped));
}

static void
set_simple_value (Property *property, const char *value)
{
  g_string_printf (property->xml, "<%s>", property->name);
  append_text (property, value, -1);
  g_string_append_printf (property->xml, "</%s>", property->name);
}

static char *
full_name (const Packet *packet, const char *name)
{
  g_autofree char *prefix = g_strndup (name, strcspn (name, ":") + 1);
  const char *address = g_tree_lookup (packet->namespaces, prefix);

  return g_strconcat (address ? address : prefix, name + strlen (prefix), NULL);
}

/* All declarations go to the top of the result, so a prefix must have one meaning. */
static void
declare (Packet *packet, const char *prefix, const char *address, GError **error)
{
  char *key = g_strconcat (prefix, ":", NULL);
  const char *earlier = g_tree_lookup (packet->namespaces, key);

  if (earlier && !g_str_equal (earlier, address) && error && !*error)
    g_set_error_literal (error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT, prefix);
  g_tree_insert (packet->namespaces, key, g_strdup (address));
}

static void
take_attribute (Packet *packet, const char *name, const char *value)
{
  g_autofree char *field = full_name (packet, name);

  if (packet->depth >= PROPERTY_DEPTH)
    {
      g_string_append_printf (last_property (packet)->xml, " %s=\"", name);
      append_text (last_property (packet), value, -1);
      g_string_append_c (last_property (packet)->xml, '"');
    }
  else if (packet->depth == DESCRIPTION_DEPTH && strchr (name, ':')
           && !g_str_has_prefix (field, RDF) && !g_str_has_prefix (name, "xml:"))
    set_simple_value (add_property (packet, name), value);
}

static void
start_element (G_GNUC_UNUSED GMarkupParseContext *context, const char *name, const char **keys,
               const char **values, gpointer data, GError **error)
{
  Packet *packet = data;

  for (int i = 0; keys[i]; i++)
    if (g_str_has_prefix (keys[i], "xmlns:"))
      declare (packet, keys[i] + strlen ("xmlns:"), values[i], error);

  packet->depth += packet->depth > 0 || g_str_has_suffix (name, ":RDF");
  if (packet->depth == PROPERTY_DEPTH)
    add_property (packet, name);
  if (packet->depth >= PROPERTY_DEPTH)
    g_string_append_printf (last_property (packet)->xml, "<%s", name);

  for (int i = 0; keys[i]; i++)
    if (!g_str_has_prefix (keys[i], "xmlns:"))
      take_attribute (packet, keys[i], values[i]);

  if (packet->depth >= PROPERTY_DEPTH)
    g_string_append_c (last_property (packet)->xml, '>');
}

static void
end_element (G_GNUC_UNUSED GMarkupParseContext *context, const char *name, gpointer data,
             G_GNUC_UNUSED GError **error)
{
  Packet *packet = data;

  if (packet->depth >= PROPERTY_DEPTH)
    g_string_append_printf (last_property (packet)->xml, "</%s>", name);
  packet->depth -= packet->depth > 0;
}

static void
take_text (G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize size, gpointer data,
           G_GNUC_UNUSED GError **error)
{
  if (((Packet *) data)->depth >= PROPERTY_DEPTH)
    append_text (last_property (data), text, (gssize) size);
}

static int
compare_strings (gconstpointer one, gconstpointer other, G_GNUC_UNUSED gpointer data)
{
  return strcmp (one, other);
}

/* Null bytes, which some programs pad a packet with, are passed over. */
static gboolean
parse (GBytes *xmp, Packet *packet)
{
  static const GMarkupParser parser = { start_element, end_element, .text = take_text };
  g_autoptr (GMarkupParseContext) context =
    g_markup_parse_context_new (&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, packet, NULL);
  SfCursor rest = sf_cursor_of (xmp);
  gboolean fine = TRUE;

  *packet = (Packet) { g_ptr_array_new_with_free_func (free_property),
                       .namespaces = g_tree_new_full (compare_strings, NULL, g_free, g_free) };
  declare (packet, "rdf", RDF, NULL);
  SF_CURSOR_SKIP (&rest, "\uFEFF");

  for (; fine && rest.left > 0; sf_cursor_take (&rest, 1))
    {
      const SfCursor piece = sf_cursor_take (&rest, strnlen ((const char *) rest.next, rest.left));

      fine = g_markup_parse_context_parse (context, (const char *) piece.next, (gssize) piece.left,
                                           NULL);
    }

  return fine && packet->depth == 0;
}

/* Of a range of the properties, and with the namespaces that those use. */
static GBytes *
serialize (const Packet *packet, guint start, guint end, gboolean is_wrapped)
{
  g_autoptr (GString) body = g_string_new (NULL);
  GString *xml =
    g_string_new (is_wrapped ? "<?xpacket begin=\"\uFEFF\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>" : "");

  for (guint i = start; i < end; i++)
    g_string_append_printf (body, "%s\n", ((Property *) packet->properties->pdata[i])->xml->str);

  g_string_append (xml, "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\"><rdf:RDF xmlns:rdf=\"" RDF
                        "\"><rdf:Description rdf:about=\"\"");
  for (GTreeNode *node = g_tree_node_first (packet->namespaces); node;
       node = g_tree_node_next (node))
    {
      const char *prefix = g_tree_node_key (node);
      g_autofree char *address = g_markup_escape_text (g_tree_node_value (node), -1);

      if (strstr (body->str, prefix) && !g_str_equal (prefix, "rdf:")
          && !g_str_equal (prefix, "x:"))
        g_string_append_printf (xml, " xmlns:%.*s=\"%s\"", (int) strlen (prefix) - 1, prefix,
                                address);
    }
  g_string_append_printf (xml, ">\n%s</rdf:Description></rdf:RDF></x:xmpmeta>%s", body->str,
                          is_wrapped ? "<?xpacket end=\"w\"?>" : "");

  return g_string_free_to_bytes (xml);
}

static gboolean
is_kept (const char *field, const Property *property, SfGeometry geometry, SfMetadata *result)
{
  if (sf_rules_remove (rules, field, geometry, result))
    return FALSE;

  const SfCursor xml = { (const guint8 *) property->xml->str, .left = property->xml->len };
  const gboolean is_safe = g_regex_match_simple (known_namespaces, field, G_REGEX_RAW, 0)
                           || (property->text_size <= SF_HARMLESS_SIZE
                               && (geometry.keeps_positions
                                   || !g_regex_match_simple (":.*(Region|Rect|Crop|Face|Area|Box)",
                                                             property->name, G_REGEX_RAW, 0)));

  if (is_safe && !sf_holds_picture (xml))
    return TRUE;

  sf_leave_out (&result->left_out, property->name);

  return FALSE;
}

static void
update_number (const char *field, Property *property, SfGeometry geometry)
{
  const struct
  {
    const char *ending;
    int number;
  } updates[] = { { "tiff/1.0/Orientation", 1 },
                  { "tiff/1.0/ImageWidth", geometry.width },
                  { "tiff/1.0/ImageLength", geometry.height },
                  { "exif/1.0/PixelXDimension", geometry.width },
                  { "exif/1.0/PixelYDimension", geometry.height } };

  for (gsize i = 0; i < G_N_ELEMENTS (updates); i++)
    if (g_str_has_suffix (field, updates[i].ending))
      g_string_printf (property->xml, "<%s>%d</%s>", property->name, updates[i].number,
                       property->name);
}

void
sf_xmp_screen (GBytes *xmp, SfGeometry geometry, SfMetadata *result)
{
  g_auto (Packet) packet = { 0 };

  if (!parse (xmp, &packet))
    {
      sf_leave_out (&result->left_out, _ ("XMP that cannot be read"));
      return;
    }

  for (guint i = 0; i < packet.properties->len;)
    {
      Property *property = packet.properties->pdata[i];
      g_autofree char *field = full_name (&packet, property->name);

      update_number (field, property, geometry);
      if (is_kept (field, property, geometry, result))
        i++;
      else
        g_ptr_array_remove_index (packet.properties, i);
    }

  if (packet.properties->len > 0)
    result->xmp = serialize (&packet, 0, packet.properties->len, TRUE);
}

static int
largest_first (gconstpointer one, gconstpointer other)
{
  const gsize size = (*(Property *const *) one)->xml->len;
  const gsize other_size = (*(Property *const *) other)->xml->len;

  return (size < other_size) - (size > other_size);
}

/* Few programs read the extension, so only the largest properties go there. */
void
sf_xmp_divide (GBytes *xmp, gsize limit, GBytes **standard, GBytes **extension)
{
  enum
  {
    ROOM_FOR_NOTE = 256
  };
  g_auto (Packet) packet = { 0 };
  gsize size = g_bytes_get_size (xmp);
  guint moved = 0;

  parse (xmp, &packet);
  g_ptr_array_sort (packet.properties, largest_first);
  for (; size + ROOM_FOR_NOTE > limit && moved < packet.properties->len; moved++)
    size -= ((Property *) packet.properties->pdata[moved])->xml->len;

  *extension = serialize (&packet, 0, moved, FALSE);

  g_autofree char *digest = g_compute_checksum_for_bytes (G_CHECKSUM_MD5, *extension);
  g_autofree char *upper = g_ascii_strup (digest, -1);

  declare (&packet, "xmpNote", NOTE, NULL);
  set_simple_value (add_property (&packet, "xmpNote:HasExtendedXMP"), upper);
  *standard = serialize (&packet, moved, packet.properties->len, TRUE);
}
