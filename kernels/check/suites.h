/* Every suite of seamfield-check. Their names are released arguments of the program, so two differ
 * from the folders: "carve" is retarget/, and "flow" is gvf/. */
#pragma once

#include "check/check.h"

extern const SfSuite sf_retarget_suite;
extern const SfSuite sf_distance_suite;
extern const SfSuite sf_gvf_suite;
extern const SfSuite sf_stencil_suite;
extern const SfSuite sf_fill_suite;
extern const SfSuite sf_resample_suite;
extern const SfSuite sf_msdf_suite;
extern const SfSuite sf_matte_suite;

static const SfSuite *const sf_suites[]
  __attribute__ ((unused)) = { &sf_retarget_suite, &sf_distance_suite, &sf_gvf_suite,
                               &sf_stencil_suite,  &sf_fill_suite,     &sf_msdf_suite,
                               &sf_resample_suite, &sf_matte_suite };
