#include "tests.h"

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  add_seam_search_tests ();
  add_exact_search_tests ();
  add_retarget_size_tests ();
  add_retarget_mask_tests ();
  add_warp_tests ();
  add_mesh_tests ();
  add_reframe_tests ();
  add_framing_tests ();
  add_extend_tests ();
  add_retarget_fill_tests ();
  add_layout_tests ();
  add_warning_tests ();
  add_map_tests ();
  add_blur_tests ();
  add_allocation_tests ();
  add_os_tests ();
  add_session_tests ();
  add_transfer_tests ();
  add_stencil_tests ();
  add_distance_tests ();
  add_msdf_tests ();
  add_fill_tests ();
  add_fill_render_tests ();
  add_fill_structure_tests ();
  add_gvf_tests ();
  add_snap_tests ();
  add_matte_tests ();

  return g_test_run ();
}
