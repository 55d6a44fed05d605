/* What only the header of a file tells, in formats that no library reads. Each function gets the
 * image that GIMP has loaded, and fails if that is not what the file should hold. */
#pragma once

#include "batch/formats/codec.h"

typedef gboolean SfHeaderCheck (GDataInputStream *file, GimpImage *image, SfContents *contents,
                                GError **error);

/* GIMP leaves out the layers that a damaged file lacks, and succeeds. */
SfHeaderCheck sf_check_ico_header;
SfHeaderCheck sf_check_xcf_header;

/* GIMP loads CMYK as floating-point RGB, and without a profile in wrong colours. */
SfHeaderCheck sf_check_psd_header;
