/* The names of gexiv2 0.16, for 0.14 too. The older names are deprecated there but still work, so a
 * plug-in that is built with 0.14 runs with both. */
#pragma once

#include <gexiv2/gexiv2.h>

#if !GEXIV2_CHECK_VERSION(0, 16, 0)
#define gexiv2_metadata_clear_tag gexiv2_metadata_try_clear_tag
#define gexiv2_metadata_get_tag_raw gexiv2_metadata_try_get_tag_raw
#define gexiv2_metadata_has_tag gexiv2_metadata_try_has_tag
#define gexiv2_metadata_set_tag_string gexiv2_metadata_try_set_tag_string
#endif
