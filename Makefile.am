# One Makefile for the whole tree. Each folder adds to these variables in its own part.
bin_PROGRAMS =
noinst_LIBRARIES =
check_PROGRAMS =
check_LIBRARIES =
check_DATA =
noinst_DATA =
EXTRA_PROGRAMS =
BUILT_SOURCES =
TESTS =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = .clang-format .clang-tidy CONTRIBUTING.md LICENSE NEWS.md README.md debian docs packaging scripts
dist_man_MANS = docs/seamfield-check.1

# GIMP's and GEGL's own folders lie outside the prefix that make distcheck may write to.
AM_DISTCHECK_CONFIGURE_FLAGS = --with-plugindir='$${libdir}/gimp' --with-gegldir='$${libdir}/gegl'

AM_CPPFLAGS = -I$(srcdir)/kernels $(CUDA_CFLAGS) $(ONNXRUNTIME_CFLAGS:-I%=-isystem %) $(LIBCURL_CFLAGS)

# No fused multiply-add, here or in nvcc: every back end must round alike.
AM_CFLAGS = $(WARNINGS) $(OPENMP_CFLAGS) -fPIC -ffp-contract=off \
	-fno-math-errno -fno-trapping-math -ftree-vectorize

include kernels/Makefile.inc
include filters/Makefile.inc
include batch/Makefile.inc
include ui/Makefile.inc
include plugin/Makefile.inc
include po/Makefile.inc
include docs/Makefile.inc
include tests/Makefile.inc
include tests/bench/Makefile.inc
include tests/ports/Makefile.inc

# For scripts/lint.
lint-flags:
	@echo $(filter -DHAVE_%,$(DEFS)) '-DPACKAGE_VERSION=""' $(CUDA_CFLAGS) $(OPENCV_CFLAGS) \
		$(patsubst -I%,-isystem %,$(GIMP_CFLAGS) $(FORMATS_CFLAGS) $(BENCH_CFLAGS) $(ONNXRUNTIME_CFLAGS)) \
		-I$(abs_builddir)

.PHONY: bench digests fatbins fuzz fuzz-readers install-user lint-flags uninstall-user update-po
