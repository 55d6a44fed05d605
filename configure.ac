AC_INIT([Seamfield], [0.2.0], [], [seamfield])
AC_CONFIG_SRCDIR([kernels/core/job.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

: ${CFLAGS="-O2 -g"}
AC_PROG_CC
AC_PROG_CXX
AC_CHECK_TOOL([AR], [ar])
AC_PROG_RANLIB
AC_PROG_AWK
AC_OPENMP
AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_once], [pthread])
PKG_PROG_PKG_CONFIG([0.29], [PKG_CONFIG=false])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
WARNINGS="-Wall -Wextra -Wshadow"
# Clang warns of each loop under SF_VECTORIZE that stays scalar, as some must.
AC_CHECK_DECL([__clang__], [clang=yes; WARNINGS="$WARNINGS -Wno-pass-failed"], [clang=no])
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

# Usage: SF_TRY_LDFLAGS(VARIABLE, FLAGS)   Adds to VARIABLE those that the linker takes.
AC_DEFUN([SF_TRY_LDFLAGS], [
  saved_ldflags=$LDFLAGS
  for flag in $2; do
    AC_MSG_CHECKING([whether the linker takes $flag])
    LDFLAGS="$saved_ldflags $OPENMP_CFLAGS $flag"
    AC_LINK_IFELSE([AC_LANG_PROGRAM], [taken=yes; $1="$$1 $flag"], [taken=no])
    AC_MSG_RESULT([$taken])
  done
  LDFLAGS=$saved_ldflags
  AC_SUBST([$1])])

SF_TRY_LDFLAGS([COMMAND_LDFLAGS], [-Wl,--as-needed -Wl,-dead_strip_dylibs])
SF_TRY_LDFLAGS([MODULE_LDFLAGS], [-Wl,-z,defs -Wl,--exclude-libs,ALL])

MODULE_SUFFIX=so
AC_CHECK_DECL([__APPLE__], [MODULE_SUFFIX=dylib])
AC_CHECK_DECL([_WIN32], [windows=yes], [windows=no])
AS_IF([test $windows = yes], [
  MODULE_SUFFIX=dll
  AC_CHECK_TOOL([WINDRES], [windres])
  AS_IF([test -z "$WINDRES"], [AC_MSG_ERROR([windres is missing])])
  # The stack is as large as on Linux, the plug-in opens no console, and seamfield-check needs no DLL.
  SF_TRY_LDFLAGS([AM_LDFLAGS], [-Wl,--stack,8388608])
  SF_TRY_LDFLAGS([PLUGIN_LDFLAGS], [-mwindows])
  SF_TRY_LDFLAGS([CHECK_LDFLAGS], [-static])
])
AC_SUBST([MODULE_SUFFIX])
AM_CONDITIONAL([WINDOWS], [test $windows = yes])
AM_CONDITIONAL([CAN_MAKE_MAN_PAGE], [test $windows = no && test $cross_compiling = no])

# Vector code is compiled into files of its own, and chosen at run time.
AC_MSG_CHECKING([for vector instructions])
saved_cflags=$CFLAGS
CFLAGS="$CFLAGS -mavx2"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <immintrin.h>]], [[(void) _mm256_setzero_si256 ();]])],
                  [simd=AVX2; SIMD_CFLAGS=-mavx2; AC_DEFINE([HAVE_AVX2])], [simd=no])
CFLAGS=$saved_cflags
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <arm_neon.h>]], [[float64x2_t only_with_64_bits;]])],
                  [simd=NEON; AC_DEFINE([HAVE_NEON])])
AC_MSG_RESULT([$simd])
# On Windows GCC spills vectors to a stack that it has not aligned for them: its bug 54412.
AS_IF([test $windows,$simd,$clang = yes,AVX2,no], [SIMD_CFLAGS="$SIMD_CFLAGS -Wa,-muse-unaligned-vector-move"])
AS_IF([test $simd != no], [AC_DEFINE([HAVE_SIMD])])
AC_SUBST([SIMD_CFLAGS])
AM_CONDITIONAL([HAVE_AVX2], [test $simd = AVX2])
AM_CONDITIONAL([HAVE_NEON], [test $simd = NEON])

# Only nvcc and cuda.h are needed: the driver is loaded at run time.
AC_ARG_WITH([cuda], [AS_HELP_STRING([--without-cuda], [build for the CPU alone, even if nvcc is there])])
AC_ARG_VAR([NVCC], [CUDA compiler])
AC_ARG_VAR([NVCCFLAGS], [CUDA compiler flags @<:@-arch=all-major@:>@])
AC_ARG_WITH([fatbins],
            [AS_HELP_STRING([--with-fatbins=DIR], [take the kernels from a build folder where make fatbins has run, instead of calling nvcc])])
AC_ARG_VAR([CUDA_CFLAGS], [where the compiler finds cuda.h @<:@beside nvcc@:>@])
: ${NVCCFLAGS="-arch=all-major"}
have_cuda=no
AS_IF([test "$with_cuda" != no], [
  AC_PATH_PROG([NVCC], [nvcc], [], [$PATH:/usr/local/cuda/bin:/opt/cuda/bin])
  AS_IF([test "${with_fatbins:-no}" != no],
        [FATBINS=$(cd "$with_fatbins/kernels/.." && pwd) || AC_MSG_ERROR([--with-fatbins needs a build folder])])
  AS_IF([test -n "$NVCC$FATBINS"], [have_cuda=yes; AC_DEFINE([HAVE_CUDA])],
        [test "$with_cuda" = yes], [AC_MSG_ERROR([--with-cuda needs nvcc; name it with NVCC=])])
])
AS_IF([test $have_cuda = yes && test -n "$NVCC" && test -z "$CUDA_CFLAGS"], [
  cuda_include=$("$srcdir/scripts/cuda-home" "$NVCC")/include
  AS_IF([test -f "$cuda_include/cuda.h" && test "$cuda_include" != /usr/include],
        [CUDA_CFLAGS="-isystem $cuda_include"])
])
AC_SUBST([FATBINS])
AM_CONDITIONAL([HAVE_READY_FATBINS], [test -n "$FATBINS"])
AM_CONDITIONAL([HAVE_CUDA], [test $have_cuda = yes])

# Here too only the headers are needed.
AC_ARG_WITH([onnxruntime], [AS_HELP_STRING([--without-onnxruntime], [build without the model, even if ONNX Runtime is there])])
have_onnxruntime=no
AS_IF([test "$with_onnxruntime" != no], [
  PKG_CHECK_MODULES([ONNXRUNTIME], [libonnxruntime >= 1.21], [have_onnxruntime=yes; AC_DEFINE([HAVE_ONNXRUNTIME])],
    [AS_IF([test "$with_onnxruntime" = yes], [AC_MSG_ERROR([--with-onnxruntime needs its headers (libonnxruntime-dev on Debian)])])])
])
AM_CONDITIONAL([HAVE_ONNXRUNTIME], [test $have_onnxruntime = yes])

AC_ARG_WITH([gimp], [AS_HELP_STRING([--without-gimp], [build only the engines and seamfield-check])],
            [], [with_gimp=yes])
AC_ARG_WITH([plugindir],
            [AS_HELP_STRING([--with-plugindir=DIR], [where make install puts plug-ins @<:@GIMP's own folder@:>@])])
AC_ARG_WITH([gegldir],
            [AS_HELP_STRING([--with-gegldir=DIR], [where make install puts GEGL operations @<:@GEGL's own folder@:>@])])
AS_IF([test "$with_gimp" != no], [
  PKG_CHECK_MODULES([GIMP], [fontconfig gimpui-3.0 gmodule-no-export-2.0 lcms2], [],
    [AC_MSG_ERROR([GIMP 3's development files are missing (libgimp-3.0-dev on Debian).
Use --without-gimp to build the engines alone.])])
  PKG_CHECK_VAR([GIMP_LIBDIR], [gimp-3.0], [gimplibdir])
  : ${with_plugindir="$GIMP_LIBDIR/plug-ins"}
  gimp_version=$($PKG_CONFIG --modversion gimp-3.0)
  PKG_CHECK_MODULES([FILTERS],
    [babl-0.1 freetype2 gio-2.0 gmodule-no-export-2.0 harfbuzz json-glib-1.0 lcms2 pango])
  PKG_CHECK_MODULES([GEGL], [gegl-0.4 gmodule-no-export-2.0 lcms2])
  PKG_CHECK_EXISTS([gexiv2], [gexiv2=gexiv2], [gexiv2=gexiv2-0.16])
  PKG_CHECK_MODULES([FORMATS],
    [$gexiv2 libheif >= 1.19 libjpeg libjxl >= 0.9 libjxl_cms libjxl_threads libpng libtiff-4 >= 4.5
     libwebp libwebpdemux libwebpmux librsvg-2.0 >= 2.52 pangocairo])
  AC_CHECK_LIB([gif], [DGifSavedExtensionToGCB], [FORMATS_LIBS="$FORMATS_LIBS -lgif"],
               [AC_MSG_ERROR([giflib is missing (libgif-dev on Debian)])])
  PKG_CHECK_MODULES([LIBCURL], [libcurl >= 7.85], [have_libcurl=yes], [:])
  PKG_CHECK_VAR([GEGL_PLUGINSDIR], [gegl-0.4], [pluginsdir])
  : ${with_gegldir="$GEGL_PLUGINSDIR"}
  AC_CHECK_PROG([MSGFMT], [msgfmt], [msgfmt])
  AS_IF([test -z "$MSGFMT"], [AC_MSG_ERROR([msgfmt is missing; install gettext])])
])
AM_CONDITIONAL([HAVE_LIBCURL], [test "$have_libcurl" = yes])
AC_CHECK_PROG([CMARK], [cmark-gfm], [cmark-gfm])
AM_CONDITIONAL([HAVE_CMARK], [test -n "$CMARK"])
AC_SUBST([plugindir], [$with_plugindir/seamfield])
AC_SUBST([gegldir], [$with_gegldir])
AM_CONDITIONAL([HAVE_GIMP], [test "$with_gimp" != no])

# What follows serves the tests and the benchmarks, and is optional.
PKG_CHECK_MODULES([GLIB], [glib-2.0], [have_tests=yes], [have_tests=no])
AM_CONDITIONAL([HAVE_TESTS], [test $have_tests = yes])

have_simulator=no
AS_IF([test $have_cuda$have_tests = yesyes],
      [AC_CHECK_LIB([boost_context], [jump_fcontext], [have_simulator=yes])])
AM_CONDITIONAL([HAVE_SIMULATOR], [test $have_simulator = yes])

PKG_CHECK_MODULES([BENCH], [lqr-1 vips gdk-pixbuf-2.0 gegl-0.4 cairo], [have_bench=yes], [have_bench=no])
AC_ARG_VAR([OPENCV_CFLAGS], [where the benchmarks find OpenCV's headers @<:@-isystem /usr/include/opencv4@:>@])
: ${OPENCV_CFLAGS="-isystem /usr/include/opencv4"}
AC_CHECK_LIB([opencv_imgproc], [main], [:], [have_bench=no])
AM_CONDITIONAL([HAVE_BENCH], [test $have_bench = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AS_ECHO(["
Seamfield $PACKAGE_VERSION
  GIMP plug-in      ${gimp_version:+for GIMP }${gimp_version:-no}
  Vector code       $simd
  OpenMP threads    $(test -n "$OPENMP_CFLAGS" && echo yes || echo no)
  CUDA              $have_cuda${FATBINS:+, ready kernels}${NVCC:+, $NVCC}
  ONNX Runtime      $have_onnxruntime
  libcurl           ${have_libcurl:-no}
  Tests             $have_tests
  Simulated driver  $have_simulator
  Benchmarks        $have_bench
"])
