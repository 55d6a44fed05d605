/* Each test file adds its tests to the one program. */
#pragma once

#include <glib.h>

#include "core/status.h"

#define assert_ok(call) g_assert_cmpstr (sf_status_message (call), ==, sf_status_message (SF_OK))

void add_allocation_tests (void);
void add_blur_tests (void);
void add_distance_tests (void);
void add_exact_search_tests (void);
void add_framing_tests (void);
void add_extend_tests (void);
void add_fill_render_tests (void);
void add_fill_structure_tests (void);
void add_fill_tests (void);
void add_retarget_fill_tests (void);
void add_gvf_tests (void);
void add_layout_tests (void);
void add_map_tests (void);
void add_matte_tests (void);
void add_mesh_tests (void);
void add_msdf_tests (void);
void add_os_tests (void);
void add_reframe_tests (void);
void add_retarget_mask_tests (void);
void add_retarget_size_tests (void);
void add_seam_search_tests (void);
void add_session_tests (void);
void add_snap_tests (void);
void add_stencil_tests (void);
void add_transfer_tests (void);
void add_warning_tests (void);
void add_warp_tests (void);
