#include "filters/atlas/atlas.h"

#define SF_SETTINGS SfAtlasSettings

const SfArgument sf_atlas_arguments[] = {
  { "index", N_ ("Index"),
    N_ ("The format of the index. Pixi and Phaser read TexturePacker's. The Mapbox preset chooses "
        "MapLibre's. A font gets both msdf-atlas-gen's and BMFont's"),
    SF_CHOICE (index, "auto", { "auto", N_ ("Automatic") }, { "texturepacker", "TexturePacker" },
               { "maplibre", "MapLibre" }, { "msdf-atlas-gen", "msdf-atlas-gen" },
               { "bmfont", "BMFont" }, { "bmfont-xml", "BMFont XML" }) },
  { "pixel-ratio", N_ ("Pixel ratio"),
    N_ ("Make the sprites this many times larger, with their spread and margin. 2 is for dense "
        "screens"),
    SF_REAL (pixel_ratio, 1, 8, 1) },
  { "max-size", N_ ("Greatest size"), N_ ("The greatest width and height of the sheet, in pixels"),
    SF_INTEGER (max_size, 1, 32768, 4096), .slider_end = 8192 },
  { "power-of-two", N_ ("Power of two"),
    N_ ("Make the sheet's width and height powers of two, as some engines need for mipmaps"),
    SF_FLAG (power_of_two, false) },
  { "extrude", N_ ("Extrude"),
    N_ ("Continue each sprite's border by this many pixels, so that its neighbours do not bleed "
        "into it. Mipmaps need more than 1"),
    SF_INTEGER (extrude, 0, 256, 1), .slider_end = 16 },
  { "trim", N_ ("Trim"),
    N_ ("Cut off each sprite's empty margins. The index records them, so that frames and layers "
        "keep their places"),
    SF_FLAG (trim, false) },
  { "em-size", N_ ("Em size"), N_ ("The size of a font on the sheet, in pixels to the em"),
    SF_REAL (em_size, 4, 1024, 32), .slider_end = 128 },
  { "chars", N_ ("Characters"),
    N_ ("The characters to take from a font, or codes such as U+0400-04FF. Without any, those of "
        "ASCII and Latin-1, or all of a font that has no Latin letters"),
    SF_TEXT (chars) },
  { "axis", N_ ("Axes"), N_ ("The style of a variable font, as in wght=700,wdth=75"),
    SF_TEXT (axis) },
  { "letter-spacing", N_ ("Letter spacing"),
    N_ ("Pixels to add between the letters of a font. Painted ones are then as wide as their ink, "
        "and not as their cells. -1 is automatic"),
    SF_INTEGER (letter_spacing, -1, 1024, -1), .slider_end = 16 },
  { NULL },
};

const SfArgument sf_atlas_layer_arguments[] = {
  { "overwrite", N_ ("Replace existing files"),
    N_ ("Replace the sheet and its index if they exist already"), SF_FLAG (overwrite, false) },
  { "merge-groups", N_ ("One sprite for each group"),
    N_ ("Make one sprite of a layer group. Otherwise each of its layers is a sprite, with a name "
        "such as group/layer"),
    SF_FLAG (merge_groups, true) },
  { NULL },
};

const char *
sf_index_for_preset (const SfPreset *preset)
{
  return g_str_equal (preset->name, "mapbox") ? "maplibre" : "auto";
}
