# Every test speaks TAP. Those in C link a second build of the engines, under ASan and UBSan.
TEST_EXTENSIONS = .py
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
PY_LOG_DRIVER = $(LOG_DRIVER)
PY_LOG_COMPILER = $(srcdir)/tests/run-pytest
AM_TESTS_ENVIRONMENT = \
	export SOURCE_DIR='$(abs_srcdir)' BUILD_DIR='$(abs_builddir)' OMP_WAIT_POLICY=passive \
	       LD_LIBRARY_PATH='$(abs_builddir)/tests/cuda-sim/sanitized' \
	       ASAN_OPTIONS=detect_stack_use_after_return=0:allocator_may_return_null=1;
EXTRA_DIST += tests/conftest.py tests/run-pytest tests/test_structure.py tests/data

sanitizers = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

if HAVE_TESTS
check_LIBRARIES += libsanitized.a
libsanitized_a_SOURCES = $(libkernels_a_SOURCES) $(suite_sources)
libsanitized_a_LIBADD = $(libkernels_a_LIBADD)
libsanitized_a_CFLAGS = $(AM_CFLAGS) $(sanitizers)

check_PROGRAMS += tests/seamfield-check-sanitized
tests_seamfield_check_sanitized_SOURCES = kernels/check/main.c
tests_seamfield_check_sanitized_CFLAGS = $(libsanitized_a_CFLAGS)
tests_seamfield_check_sanitized_LDADD = libsanitized.a

test_cflags = $(AM_CFLAGS) $(sanitizers) $(GLIB_CFLAGS)
test_libraries = libsanitized.a $(GLIB_LIBS)

check_PROGRAMS += tests/kernels/test-engines
tests_kernels_test_engines_SOURCES = \
	tests/kernels/main.c tests/kernels/tests.h \
	tests/kernels/pictures.c tests/kernels/pictures.h \
	tests/kernels/test-allocations.c \
	tests/kernels/test-retarget-masks.c \
	tests/kernels/test-warp.c \
	tests/kernels/scenes.c tests/kernels/scenes.h \
	tests/kernels/test-matte.c \
	tests/kernels/test-mesh.c \
	tests/kernels/test-reframe.c \
	tests/kernels/test-framing.c \
	tests/kernels/test-extend.c \
	tests/kernels/test-retarget-fills.c \
	tests/kernels/test-layout.c \
	tests/kernels/test-warnings.c \
	tests/kernels/test-seam-search.c \
	tests/kernels/test-exact-search.c \
	tests/kernels/test-retarget-sizes.c \
	tests/kernels/test-distance.c \
	tests/kernels/fills.c tests/kernels/fills.h \
	tests/kernels/test-fill.c \
	tests/kernels/test-fill-render.c \
	tests/kernels/test-fill-structure.c \
	tests/kernels/test-gvf.c \
	tests/kernels/test-map.c \
	tests/kernels/test-blur.c \
	tests/kernels/test-msdf.c \
	tests/kernels/test-os.c \
	tests/kernels/test-session.c \
	tests/kernels/test-transfer.c \
	tests/kernels/test-snap.c \
	tests/kernels/test-stencil.c
tests_kernels_test_engines_CFLAGS = $(test_cflags)
tests_kernels_test_engines_LDFLAGS = -Wl,--wrap=posix_memalign
tests_kernels_test_engines_LDADD = $(test_libraries)

check_PROGRAMS += tests/kernels/detect
tests_kernels_detect_SOURCES = tests/kernels/detect.c
tests_kernels_detect_CFLAGS = $(libsanitized_a_CFLAGS)
tests_kernels_detect_LDADD = libsanitized.a
EXTRA_DIST += tests/kernels/graphs.py tests/kernels/test_network.py tests/kernels/test_sam2.py \
	tests/hub.py tests/weights.py
TESTS += tests/kernels/test_network.py tests/kernels/test_sam2.py

TESTS += tests/test_structure.py tests/kernels/test-engines tests/kernels/test_check_program.py
endif

if HAVE_GIMP
check_PROGRAMS += tests/filters/test-filters
tests_filters_test_filters_SOURCES = tests/filters/test-filters.c
tests_filters_test_filters_CPPFLAGS = $(libfilters_a_CPPFLAGS)
tests_filters_test_filters_LDADD = libfilters.a libkernels.a $(FILTERS_LIBS)
TESTS += tests/filters/test-filters

check_PROGRAMS += tests/filters/test-letter-layers
tests_filters_test_letter_layers_SOURCES = tests/filters/test-letter-layers.c
tests_filters_test_letter_layers_CPPFLAGS = $(libfilters_a_CPPFLAGS)
tests_filters_test_letter_layers_LDADD = $(tests_filters_test_filters_LDADD)
TESTS += tests/filters/test-letter-layers

check_PROGRAMS += tests/filters/set-text
tests_filters_set_text_SOURCES = tests/filters/set-text.c $(font_sources)
tests_filters_set_text_CPPFLAGS = $(libfilters_a_CPPFLAGS)
tests_filters_set_text_CFLAGS = $(AM_CFLAGS) $(sanitizers)
tests_filters_set_text_LDADD = $(tests_filters_test_filters_LDADD)

reader_sources = tests/batch/fuzz-readers.c $(format_sources)
reader_libraries = libbatch.a libfilters.a libkernels.a $(FORMATS_LIBS) $(FILTERS_LIBS)
check_PROGRAMS += tests/batch/sanitized-readers
tests_batch_sanitized_readers_SOURCES = $(reader_sources)
tests_batch_sanitized_readers_CPPFLAGS = $(libbatch_a_CPPFLAGS)
tests_batch_sanitized_readers_CFLAGS = $(AM_CFLAGS) $(sanitizers)
tests_batch_sanitized_readers_LDFLAGS = -Wl,--wrap=sf_memory_at_hand
tests_batch_sanitized_readers_LDADD = $(reader_libraries)
endif

# Before the tests in GIMP, as the longest should not start last.
include tests/cuda-sim/Makefile.inc

# make fuzz FUZZ_SECONDS=N needs clang. What libFuzzer learns stays in the folder "corpus".
FUZZ_SECONDS = 600
EXTRA_DIST += tests/kernels/fuzz.c
CLEANFILES += fuzzer fuzzer-readers

fuzzer: tests/kernels/fuzz.c $(filter-out %-cuda.c kernels/core/cuda/% %/network.c kernels/inference/% kernels/segment/% %/saliency/subject.c,$(libkernels_a_SOURCES))
	$(AM_V_GEN)clang -w -g -O2 $(SIMD_CFLAGS) $(filter -DHAVE_SIMD% -DHAVE_AVX2% -DHAVE_NEON%,$(DEFS)) -ffp-contract=off $(sanitizers) \
		-fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp \
		-I$(srcdir)/kernels $(sort $(filter %.c,$^) $(srcdir)/kernels/core/cuda/driver-absent.c) -lm -o $@

if HAVE_GIMP
# The engines were built by the other compiler, and bring its OpenMP.
fuzzer-readers: $(reader_sources) libbatch.a libfilters.a libkernels.a
	$(AM_V_GEN)clang -w -g -O1 $(sanitizers) -fsanitize=fuzzer -DWITH_LIBFUZZER $(libbatch_a_CPPFLAGS) \
		$(filter %.c,$^) $(tests_batch_sanitized_readers_LDFLAGS) $(reader_libraries) -l:libgomp.so.1 -lm -o $@

fuzz-readers: fuzzer-readers
	$(MAKE) check TESTS=tests/gimp/test_batch_readers.py
	BABL_TOLERANCE=0 ASAN_OPTIONS=detect_leaks=0 \
		./fuzzer-readers -max_total_time=$(FUZZ_SECONDS) -max_len=16384 corpus-readers
reader_fuzzing = fuzz-readers
endif

fuzz: fuzzer $(reader_fuzzing)
	$(MKDIR_P) corpus && ./fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=512 -len_control=0 corpus

gimp_tests = \
	tests/ui/test_atlas_dialog.py \
	tests/ui/test_dialogs.py \
	tests/ui/test_fill_dialog.py \
	tests/ui/test_framings.py \
	tests/ui/test_layout.py \
	tests/ui/test_object_tool.py \
	tests/ui/test_outside_edits.py \
	tests/ui/test_reframe_dialog.py \
	tests/ui/test_released_settings.py \
	tests/ui/test_refine_dialog.py \
	tests/ui/test_undo.py \
	tests/ui/test_subject.py \
	tests/gimp/inside/test_atlas_layers.py \
	tests/gimp/inside/test_matte.py \
	tests/gimp/inside/test_natural.py \
	tests/gimp/inside/test_objects.py \
	tests/gimp/inside/test_profiles.py \
	tests/gimp/inside/test_removal.py \
	tests/gimp/inside/test_resize_fills.py \
	tests/gimp/inside/test_resize_limits.py \
	tests/gimp/inside/test_distance.py \
	tests/gimp/inside/test_distance_accuracy.py \
	tests/gimp/inside/test_distance_art.py \
	tests/gimp/inside/test_distance_cells.py \
	tests/gimp/inside/test_distance_effects.py \
	tests/gimp/inside/test_faults.py \
	tests/gimp/inside/test_fill.py \
	tests/gimp/inside/test_framing.py \
	tests/gimp/inside/test_interface.py \
	tests/gimp/inside/test_live_filter.py \
	tests/gimp/inside/test_reframe.py \
	tests/gimp/inside/test_resize.py \
	tests/gimp/inside/test_snap.py \
	tests/gimp/inside/test_subject.py \
	tests/gimp/inside/test_sweep.py \
	tests/gimp/inside/test_vector_layers.py \
	tests/gimp/inside/test_writing.py \
	tests/gimp/test_atlas.py \
	tests/gimp/test_atlas_sheets.py \
	tests/gimp/test_batch.py \
	tests/gimp/test_batch_archive.py \
	tests/gimp/test_batch_conversions.py \
	tests/gimp/test_batch_colors.py \
	tests/gimp/test_batch_distance.py \
	tests/gimp/test_batch_fill.py \
	tests/gimp/test_batch_formats.py \
	tests/gimp/test_batch_framing.py \
	tests/gimp/test_batch_full_disk.py \
	tests/gimp/test_batch_metadata.py \
	tests/gimp/test_batch_parts.py \
	tests/gimp/test_batch_readers.py \
	tests/gimp/test_batch_reframe.py \
	tests/gimp/test_font.py \
	tests/gimp/test_install.py \
	tests/gimp/test_measuring.py \
	tests/gimp/test_installer.py \
	tests/gimp/test_model_command.py \
	tests/gimp/test_msdf_shader.py \
	tests/gimp/test_released_options.py \
	tests/gimp/test_scripts.py
EXTRA_DIST += $(gimp_tests) tests/gimp/inside/conftest.py tests/command.py tests/gimp/mesa.py tests/gimp/parts.py tests/helpers.py \
	tests/discs.py tests/sheets.py tests/gimp/typefaces.py \
	tests/ui/conftest.py tests/ui/desktop.py tests/ui/filters.py tests/ui/run-gimp \
	 tests/kernels/test_check_program.py

if HAVE_GIMP
TESTS += $(gimp_tests)

check_PROGRAMS += tests/gimp/failing-allocations.so
tests_gimp_failing_allocations_so_SOURCES = tests/gimp/failing-allocations.c
tests_gimp_failing_allocations_so_CFLAGS = $(WARNINGS) -fPIC $(GLIB_CFLAGS)
tests_gimp_failing_allocations_so_LDFLAGS = -shared
tests_gimp_failing_allocations_so_LDADD = $(GLIB_LIBS)
endif
