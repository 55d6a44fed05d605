# make bench PHOTOS=FOLDER SUBJECTS=FOLDER FIGURES=FOLDER HOLES=FOLDER GLYPHS=FOLDER MATTES=FOLDER
# runs them all; make bench-NAME runs one.
EXTRA_DIST += tests/bench/bench-batch.py tests/bench/bench-call.py tests/bench/bench-fill.py tests/bench/bench-framing.py \
	tests/bench/bench-font.py tests/bench/bench-interfaces.py tests/bench/bench-matte.py tests/bench/bench-msdf.py \
	tests/bench/bench-packing.py

if HAVE_BENCH
bench_sources = tests/bench/bench.c tests/bench/bench.h
command_sources = tests/bench/raw-files.c tests/bench/raw-files.h
resizer_sources = tests/bench/resizers.c tests/bench/resizers.h $(bench_sources)

EXTRA_PROGRAMS += tests/bench/resize
tests_bench_resize_SOURCES = tests/bench/bench-resize.c $(resizer_sources)
tests_bench_resize_CPPFLAGS = $(AM_CPPFLAGS) $(BENCH_CFLAGS)
tests_bench_resize_LDADD = libkernels.a $(BENCH_LIBS)

bench-resize: tests/bench/resize
	$< '$(PHOTOS)'

EXTRA_PROGRAMS += tests/bench/resample
tests_bench_resample_SOURCES = tests/bench/bench-resample.c $(bench_sources)
tests_bench_resample_CPPFLAGS = $(tests_bench_resize_CPPFLAGS)
tests_bench_resample_LDADD = libkernels.a $(BENCH_LIBS)

bench-resample: tests/bench/resample
	$< $(srcdir)/tests/data/rocket.jpg

EXTRA_PROGRAMS += tests/bench/busy
tests_bench_busy_SOURCES = tests/bench/bench-busy.c $(resizer_sources)
tests_bench_busy_CPPFLAGS = $(tests_bench_resize_CPPFLAGS)
tests_bench_busy_LDADD = libkernels.a $(BENCH_LIBS)

bench-busy: tests/bench/busy
	$< '$(PHOTOS)'

EXTRA_PROGRAMS += tests/bench/quality
tests_bench_quality_SOURCES = tests/bench/bench-quality.c $(resizer_sources)
tests_bench_quality_CPPFLAGS = $(tests_bench_resize_CPPFLAGS)
tests_bench_quality_LDADD = libkernels.a $(BENCH_LIBS)

bench-quality: tests/bench/quality
	$< '$(SUBJECTS)' '$(PHOTOS)' $(srcdir)/tests/data/camera.png

EXTRA_PROGRAMS += tests/bench/sheets
tests_bench_sheets_SOURCES = tests/bench/bench-sheets.c $(resizer_sources)
tests_bench_sheets_CPPFLAGS = $(tests_bench_resize_CPPFLAGS)
tests_bench_sheets_LDADD = libkernels.a $(BENCH_LIBS)

bench-sheets: tests/bench/sheets
	$< '$(SUBJECTS)'

EXTRA_PROGRAMS += tests/bench/reframe
tests_bench_reframe_SOURCES = \
	tests/bench/bench-reframe.c tests/bench/contact-sheets.c tests/bench/contact-sheets.h \
	tests/bench/figure-scores.c tests/bench/figure-scores.h $(bench_sources)
tests_bench_reframe_CPPFLAGS = $(tests_bench_resize_CPPFLAGS)
tests_bench_reframe_LDADD = libkernels.a $(BENCH_LIBS)

bench-reframe: tests/bench/reframe
	$< '$(FIGURES)' "$${SEAMFIELD_MODEL_DIR:?name the folder of the model}"

# It needs the vips command too.
bench-framing: all
	python3 $(srcdir)/tests/bench/bench-framing.py $(abs_builddir)/seamfield '$(SCENES)' '$(FACES)' '$(FONTS)'

EXTRA_PROGRAMS += tests/bench/fill
tests_bench_fill_SOURCES = tests/bench/bench-fill.c $(command_sources)
tests_bench_fill_LDADD = libkernels.a

# Without HOLES, PHOTOS or EDGES that part is left out, and with GMIC= the peer.
GMIC = gmic
bench-fill: tests/bench/fill
	python3 $(srcdir)/tests/bench/bench-fill.py $< '$(HOLES)' '$(PHOTOS)' '$(EDGES)' '$(GMIC)'

EXTRA_PROGRAMS += tests/bench/distance
tests_bench_distance_SOURCES = \
	tests/bench/bench-distance.c tests/bench/opencv.cpp tests/bench/opencv.h $(bench_sources)
tests_bench_distance_CPPFLAGS = $(AM_CPPFLAGS) $(BENCH_CFLAGS) $(OPENCV_CFLAGS)
tests_bench_distance_LDFLAGS = $(OPENMP_CFLAGS)
tests_bench_distance_LDADD = libkernels.a $(BENCH_LIBS) -lopencv_imgproc -lopencv_core

bench-distance: tests/bench/distance
	$<

EXTRA_PROGRAMS += tests/bench/msdf
tests_bench_msdf_SOURCES = tests/bench/bench-msdf.c $(command_sources)
tests_bench_msdf_LDADD = libkernels.a

# With MSDFGEN= the peer is left out.
MSDFGEN = msdfgen
FONT_ROOT = /usr/share/fonts
bench-msdf: tests/bench/msdf
	python3 $(srcdir)/tests/bench/bench-msdf.py $< '$(GLYPHS)' '$(MSDFGEN)' '$(FONT_ROOT)'

# These are Debian's fonts-lato and fonts-noto-cjk.
FONT = /usr/share/fonts/truetype/lato/Lato-Regular.ttf
CJK_FONT = /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc
bench-font: seamfield$(EXEEXT)
	python3 $(srcdir)/tests/bench/bench-font.py ./$< '$(FONT)' '$(CJK_FONT)' '$(MSDFGEN)'

EXTRA_PROGRAMS += tests/bench/preview
tests_bench_preview_SOURCES = tests/bench/bench-preview.c $(preview_sources) $(bench_sources) \
	ui/resize/preview.c
tests_bench_preview_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir) $(BENCH_CFLAGS)
tests_bench_preview_LDADD = libfilters.a libkernels.a $(BENCH_LIBS) $(GIMP_LIBS)

bench-preview: tests/bench/preview
	$< '$(PHOTOS)'

EXTRA_PROGRAMS += tests/bench/stroke
tests_bench_stroke_SOURCES = tests/bench/bench-stroke.c $(preview_sources) $(bench_sources) \
	ui/fill/preview.c ui/fill/scene.c
tests_bench_stroke_CPPFLAGS = $(tests_bench_preview_CPPFLAGS) $(GIMP_CFLAGS)
tests_bench_stroke_LDADD = $(tests_bench_preview_LDADD)

bench-stroke: tests/bench/stroke
	$< '$(PHOTOS)'

EXTRA_PROGRAMS += tests/bench/snap
tests_bench_snap_SOURCES = \
	tests/bench/bench-snap.c tests/bench/opencv.cpp tests/bench/opencv.h $(bench_sources)
tests_bench_snap_CPPFLAGS = $(tests_bench_distance_CPPFLAGS)
tests_bench_snap_LDFLAGS = $(tests_bench_distance_LDFLAGS)
tests_bench_snap_LDADD = $(tests_bench_distance_LDADD)

bench-snap: tests/bench/snap
	$< '$(PHOTOS)' '$(SUBJECTS)'

EXTRA_PROGRAMS += tests/bench/subject
tests_bench_subject_SOURCES = tests/bench/bench-subject.c $(bench_sources)
tests_bench_subject_CPPFLAGS = $(AM_CPPFLAGS) $(BENCH_CFLAGS)
tests_bench_subject_LDADD = libkernels.a $(BENCH_LIBS)
CLEANFILES += subjects-by-color.png subjects-by-model.png

bench-subject: tests/bench/subject
	$< '$(SUBJECTS)' "$$SEAMFIELD_MODEL_DIR"

EXTRA_PROGRAMS += tests/bench/model
tests_bench_model_SOURCES = tests/bench/bench-model.c $(bench_sources)
tests_bench_model_CPPFLAGS = $(tests_bench_preview_CPPFLAGS)
tests_bench_model_LDADD = $(tests_bench_preview_LDADD)

bench-model: tests/bench/model
	$< $(srcdir)/tests/data/rocket.jpg

EXTRA_PROGRAMS += tests/bench/clicks
tests_bench_clicks_SOURCES = tests/bench/bench-clicks.c $(bench_sources)
tests_bench_clicks_CPPFLAGS = $(tests_bench_subject_CPPFLAGS)
tests_bench_clicks_LDADD = libkernels.a $(BENCH_LIBS)

bench-clicks: tests/bench/clicks
	$< "$$SEAMFIELD_MODEL_DIR" '$(PHOTOS)' '$(FIGURES)'

EXTRA_PROGRAMS += tests/bench/scaling
tests_bench_scaling_SOURCES = tests/bench/bench-scaling.c $(resizer_sources)
tests_bench_scaling_CPPFLAGS = $(AM_CPPFLAGS) $(BENCH_CFLAGS)
tests_bench_scaling_LDADD = libkernels.a $(BENCH_LIBS)

bench-scaling: tests/bench/scaling
	$< '$(PHOTOS)'

EXTRA_PROGRAMS += tests/bench/copy
tests_bench_copy_SOURCES = tests/bench/copy-plug-in.c plugin/common/images.c plugin/common/pixels.c
tests_bench_copy_CPPFLAGS = $(plugin_seamfield_CPPFLAGS)
tests_bench_copy_LDADD = libfilters.a libkernels.a $(GIMP_LIBS)

bench-call: tests/bench/copy all
	$(MKDIR_P) stage/plug-ins/copy && cp $< stage/plug-ins/copy
	PHOTOS='$(PHOTOS)' BUILD_DIR=. PYTHONPATH='$(abs_srcdir)/tests' PYTHONDONTWRITEBYTECODE=1 \
		$(srcdir)/scripts/headless-gimp . python-fu-eval - <$(srcdir)/tests/bench/bench-call.py; \
		rm -r stage/plug-ins/copy

EXTRA_PROGRAMS += tests/bench/matte
tests_bench_matte_SOURCES = tests/bench/bench-matte.c $(command_sources)
tests_bench_matte_LDADD = libkernels.a

# Without MATTES that part is left out. PEERS is a folder into which pip has installed pymatting.
PORTRAIT = $(abs_srcdir)/tests/data/astronaut.jpg
bench-matte: tests/bench/matte all
	MATTES='$(MATTES)' PORTRAIT='$(PORTRAIT)' BUILD_DIR=. PYTHONDONTWRITEBYTECODE=1 \
		PYTHONPATH='$(abs_srcdir)/tests:$(PEERS)' \
		$(srcdir)/scripts/headless-gimp . python-fu-eval - <$(srcdir)/tests/bench/bench-matte.py

bench-interfaces: all
	PHOTO='$(PHOTO)' POINT='$(POINT)' ONLY='$(ONLY)' PATIENCE=120 SOURCE_DIR='$(abs_srcdir)' \
		BUILD_DIR='$(abs_builddir)' PYTHONPATH='$(abs_srcdir)/tests:$(abs_srcdir)/tests/ui' \
		PYTHONDONTWRITEBYTECODE=1 $(srcdir)/tests/ui/run-gimp "$$(cat $(srcdir)/tests/bench/bench-interfaces.py)" \
		2>bench-interfaces.log

bench-batch: all
	python3 $(srcdir)/tests/bench/bench-batch.py . '$(PHOTOS)' '$(FIGURES)'

bench-packing: seamfield$(EXEEXT)
	python3 $(srcdir)/tests/bench/bench-packing.py .

bench:
	$(MAKE) -j1 $(addprefix bench-,resize resample busy quality reframe fill stroke distance msdf font snap subject model clicks matte scaling preview call batch packing)
else
bench:
	@echo "The benchmarks need liblqr, libvips, OpenCV, GEGL and cairo." >&2; false
endif
