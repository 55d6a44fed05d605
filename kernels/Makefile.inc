noinst_LIBRARIES += libkernels.a
libkernels_a_SOURCES = \
	kernels/contour/curves.c \
	kernels/contour/fill.c \
	kernels/contour/outline.h \
	kernels/contour/trace.c \
	kernels/core/box.c kernels/core/box.h \
	kernels/core/choice.c kernels/core/choice.h \
	kernels/core/color.h \
	kernels/core/coord.h \
	kernels/core/cpu.c kernels/core/cpu.h \
	kernels/core/crack.h \
	kernels/core/cuda/driver.h \
	kernels/core/encoding.h \
	kernels/core/flood.h \
	kernels/core/frozen.c kernels/core/frozen.h \
	kernels/core/inline.h \
	kernels/core/job.c kernels/core/job.h \
	kernels/core/list.c kernels/core/list.h \
	kernels/core/marks.h \
	kernels/core/mask-ground.c kernels/core/mask-ground.h \
	kernels/core/mask-noise.c kernels/core/mask-noise.h \
	kernels/core/memory.c kernels/core/memory.h \
	kernels/core/os.h \
	kernels/core/picture.c kernels/core/picture.h \
	kernels/core/plane.c kernels/core/plane.h \
	kernels/core/power.h \
	kernels/core/progress.c kernels/core/progress.h \
	kernels/core/rates.c kernels/core/rates.h \
	kernels/core/rect.h \
	kernels/core/rgba.h \
	kernels/core/sample.h \
	kernels/core/status.c kernels/core/status.h \
	kernels/core/task.c kernels/core/task.h \
	kernels/core/transfer.c kernels/core/transfer.h \
	kernels/core/transfer-rows.h \
	kernels/core/transfer-steps.h \
	kernels/core/vector.h \
	kernels/core/warning.h \
	kernels/core/workload.h \
	kernels/distance/cells.c kernels/distance/cells.h \
	kernels/distance/choices.h \
	kernels/distance/composite.h \
	kernels/distance/contrast.c kernels/distance/contrast.h \
	kernels/distance/corners.h \
	kernels/distance/distance.h \
	kernels/distance/domain.c kernels/distance/domain.h \
	kernels/distance/effects.h \
	kernels/distance/edge.c \
	kernels/distance/edge-tiles.h \
	kernels/distance/field.c kernels/distance/field.h \
	kernels/distance/field-steps.h \
	kernels/distance/flags.h \
	kernels/distance/nearest.h \
	kernels/distance/operations.c kernels/distance/operations.h \
	kernels/distance/params.c kernels/distance/params.h \
	kernels/distance/quantize.h \
	kernels/distance/render.c kernels/distance/render.h \
	kernels/distance/renderings.h \
	kernels/distance/search.c \
	kernels/distance/search-batch.h \
	kernels/distance/search-parts.h \
	kernels/distance/search-patch.h \
	kernels/distance/search-tiles.h \
	kernels/distance/segments.h \
	kernels/distance/steps.h \
	kernels/distance/subpixel.c \
	kernels/distance/sites.h \
	kernels/distance/smoothing.c \
	kernels/distance/smoothing-steps.h \
	kernels/distance/transform.c kernels/distance/transform.h \
	kernels/distance/transform-rows.h \
	kernels/distance/tree.h \
	kernels/fill/compare.h \
	kernels/fill/crowding.h \
	kernels/fill/doubt.c \
	kernels/fill/drawn-lines.c \
	kernels/fill/fill.h \
	kernels/fill/grow.c \
	kernels/fill/lattice.c kernels/fill/lattice.h \
	kernels/fill/layout.c kernels/fill/layout.h \
	kernels/fill/least-squares.c kernels/fill/least-squares.h \
	kernels/fill/level.h \
	kernels/fill/line.h \
	kernels/fill/lines.c \
	kernels/fill/membrane.c kernels/fill/membrane.h \
	kernels/fill/operations.c kernels/fill/operations.h \
	kernels/fill/origin.h \
	kernels/fill/pyramid.c \
	kernels/fill/pyramid-steps.h \
	kernels/fill/render.c \
	kernels/fill/search-steps.h \
	kernels/fill/smooth-rim.c \
	kernels/fill/solve.c kernels/fill/solver.h \
	kernels/fill/straighten.c \
	kernels/fill/stubs.c kernels/fill/stubs.h \
	kernels/fill/surface.c kernels/fill/surface.h \
	kernels/fill/synthesis.c \
	kernels/fill/tiles.c kernels/fill/tiles.h \
	kernels/fill/vote-steps.h \
	kernels/fill/window.c \
	kernels/gvf/flow.c kernels/gvf/flow.h \
	kernels/gvf/flow-steps.h \
	kernels/gvf/iterations.c kernels/gvf/iterations.h \
	kernels/gvf/iterations-rows.h \
	kernels/gvf/operations.c kernels/gvf/operations.h \
	kernels/inference/quantize.c kernels/inference/quantize.h \
	kernels/inference/weights.c kernels/inference/weights.h \
	kernels/inference/input.c kernels/inference/input.h \
	kernels/inference/models.c kernels/inference/models.h \
	kernels/inference/session.h \
	kernels/matte/alpha.c \
	kernels/matte/apply.c \
	kernels/matte/color-steps.h \
	kernels/matte/colors.c \
	kernels/matte/laplacian-steps.h \
	kernels/matte/matte.h \
	kernels/matte/operations.c kernels/matte/operations.h \
	kernels/matte/pair-steps.h \
	kernels/matte/pyramid.c kernels/matte/pyramid.h \
	kernels/matte/rims.c kernels/matte/rims.h \
	kernels/matte/spans.h \
	kernels/matte/survey.c kernels/matte/survey.h \
	kernels/matte/trimap.c \
	kernels/msdf/arcs.c kernels/msdf/arcs.h \
	kernels/msdf/band-steps.h \
	kernels/msdf/chain.h \
	kernels/msdf/colors.c \
	kernels/msdf/corner.h \
	kernels/msdf/corners.c \
	kernels/msdf/fit-steps.h \
	kernels/msdf/layout.c kernels/msdf/layout.h \
	kernels/msdf/measure-steps.h \
	kernels/msdf/msdf.c kernels/msdf/msdf.h \
	kernels/msdf/operations.c kernels/msdf/operations.h \
	kernels/msdf/raster.c kernels/msdf/raster.h \
	kernels/msdf/smooth.c \
	kernels/msdf/stairs.c \
	kernels/msdf/steps.h \
	kernels/msdf/target-steps.h \
	kernels/msdf/texel.h \
	kernels/msdf/trace.c \
	kernels/msdf/vectorize.c \
	kernels/msdf/wedges.c \
	kernels/reframe/bars.c kernels/reframe/bars.h \
	kernels/reframe/border.c kernels/reframe/border.h \
	kernels/reframe/choices.h \
	kernels/reframe/continuation.c kernels/reframe/continuation.h \
	kernels/reframe/costs.h \
	kernels/reframe/crop.c \
	kernels/reframe/extend.c kernels/reframe/extend.h \
	kernels/reframe/flaws.c \
	kernels/reframe/framing.h \
	kernels/reframe/placement.c kernels/reframe/placement.h \
	kernels/reframe/product.c kernels/reframe/product.h \
	kernels/reframe/reframe.c kernels/reframe/reframe.h \
	kernels/reframe/search.c kernels/reframe/search.h \
	kernels/reframe/strain.c \
	kernels/resample/passes.c kernels/resample/passes.h \
	kernels/resample/passes-strip.h \
	kernels/resample/resample.c kernels/resample/resample.h \
	kernels/resample/resampling.h \
	kernels/resample/taps.c kernels/resample/taps.h \
	kernels/retarget/analysis.c kernels/retarget/analysis.h \
	kernels/retarget/blur-extension.c \
	kernels/retarget/extension.c kernels/retarget/extension.h \
	kernels/retarget/fill-removal.c \
	kernels/retarget/frame.c kernels/retarget/frame.h \
	kernels/retarget/layer-groups.c kernels/retarget/layer-groups.h \
	kernels/retarget/layout.c kernels/retarget/layout.h \
	kernels/retarget/map.c \
	kernels/retarget/pass-list.c kernels/retarget/pass-list.h \
	kernels/retarget/plan.c kernels/retarget/plan.h \
	kernels/retarget/plan-reframe.c \
	kernels/retarget/plan-seams.c \
	kernels/retarget/plan-warp.c \
	kernels/retarget/planner.h \
	kernels/retarget/removal.c kernels/retarget/removal.h \
	kernels/retarget/retarget.h \
	kernels/retarget/seam-order.c \
	kernels/retarget/shared-fill.c kernels/retarget/shared-fill.h \
	kernels/retarget/stage-fill.c \
	kernels/retarget/stage-seams.c \
	kernels/retarget/stage-warp.c \
	kernels/retarget/stage-window.c \
	kernels/retarget/stages.c kernels/retarget/stages.h \
	kernels/retarget/warnings.c \
	kernels/saliency/backbone.c kernels/saliency/backbone.h \
	kernels/saliency/color-saliency.c \
	kernels/saliency/detected-saliency.c \
	kernels/saliency/detections.c kernels/saliency/detections.h \
	kernels/saliency/flat-art.c kernels/saliency/flat-art.h \
	kernels/saliency/lines.c \
	kernels/saliency/network.c kernels/saliency/network.h \
	kernels/saliency/operations.c kernels/saliency/operations.h \
	kernels/saliency/probability.c kernels/saliency/probability.h \
	kernels/saliency/saliency.h \
	kernels/saliency/subject.c kernels/saliency/subject.h \
	kernels/saliency/superpixels.c kernels/saliency/superpixels.h \
	kernels/saliency/thumbnail.c kernels/saliency/thumbnail.h \
	kernels/saliency/thumbnail-steps.h \
	kernels/scene/attention.c kernels/scene/attention.h \
	kernels/scene/cells.c kernels/scene/cells.h \
	kernels/scene/contrast.c kernels/scene/contrast.h \
	kernels/scene/scene.c kernels/scene/scene.h \
	kernels/scene/straightness.c kernels/scene/straightness.h \
	kernels/scene/lead.c kernels/scene/lead.h \
	kernels/scene/neighbors.c kernels/scene/neighbors.h \
	kernels/scene/regions.c kernels/scene/regions.h \
	kernels/seam/carving.c kernels/seam/carving.h \
	kernels/seam/cost.h \
	kernels/seam/cost-lanes.h \
	kernels/seam/cover.c kernels/seam/cover.h \
	kernels/seam/exact-gaps.h \
	kernels/seam/exact-half.h \
	kernels/seam/exact-rows.c kernels/seam/exact-rows.h \
	kernels/seam/exact-search.c \
	kernels/seam/heal.c kernels/seam/heal.h \
	kernels/seam/join.c kernels/seam/join.h \
	kernels/seam/lanes.h \
	kernels/seam/params.h \
	kernels/seam/relay.c kernels/seam/relay.h \
	kernels/seam/seams.c kernels/seam/seams.h \
	kernels/seam/seams-locate.c \
	kernels/seam/search.h \
	kernels/seam/search-device.h \
	kernels/seam/strip-search.c \
	kernels/seam/strip-sweep.c kernels/seam/strip-sweep.h \
	kernels/seam/strips.h \
	kernels/segment/lasso.c \
	kernels/segment/objects.c \
	kernels/segment/proposals.c \
	kernels/segment/sam.c kernels/segment/sam.h \
	kernels/segment/segment.h \
	kernels/segment/settle.c \
	kernels/snap/band.c kernels/snap/band.h \
	kernels/snap/band-cut.c \
	kernels/snap/color-model.c kernels/snap/color-model.h \
	kernels/snap/draw.c \
	kernels/snap/fit.c kernels/snap/fit.h \
	kernels/snap/min-cut.c kernels/snap/min-cut.h \
	kernels/snap/motion.c \
	kernels/snap/objects.c kernels/snap/objects.h \
	kernels/snap/part.c \
	kernels/snap/refine.c \
	kernels/snap/snap.h \
	kernels/snap/tiles.c kernels/snap/tiles.h \
	kernels/snap/track.c \
	kernels/stencil/blur.c kernels/stencil/blur.h \
	kernels/stencil/define-cpu.h \
	kernels/stencil/filters.h \
	kernels/stencil/grid.h \
	kernels/stencil/workspace.c kernels/stencil/workspace.h \
	kernels/warp/compliance.c \
	kernels/warp/mesh.c kernels/warp/mesh.h \
	kernels/warp/joint.c kernels/warp/joint.h \
	kernels/warp/scene-mesh.c kernels/warp/scene-mesh.h \
	kernels/warp/spans.c kernels/warp/spans.h \
	kernels/warp/warp.c kernels/warp/warp.h

EXTRA_DIST += kernels/core/os-windows.manifest kernels/core/os-windows.rc
if WINDOWS
libkernels_a_SOURCES += kernels/core/os-windows.c

# Every program links it.
manifest = kernels/core/manifest.o
CLEANFILES += $(manifest)
$(manifest): kernels/core/os-windows.rc kernels/core/os-windows.manifest
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(WINDRES) -I $(<D) -O coff -o $@ $<
else
libkernels_a_SOURCES += kernels/core/os-posix.c
endif

# NAME-simd.c compiles the same bodies as NAME.c, for AVX2 or NEON.
simd_sources = \
	kernels/distance/edge-simd.c \
	kernels/distance/operations-simd.c \
	kernels/distance/search-simd.c \
	kernels/distance/transform-simd.c \
	kernels/fill/operations-simd.c \
	kernels/matte/operations-simd.c \
	kernels/msdf/operations-simd.c \
	kernels/gvf/iterations-simd.c \
	kernels/gvf/operations-simd.c \
	kernels/resample/passes-simd.c \
	kernels/saliency/operations-simd.c \
	kernels/seam/exact-rows-simd.c \
	kernels/seam/strip-sweep-simd.c \
	kernels/stencil/blur-simd.c

if HAVE_AVX2
libkernels_a_SOURCES += $(simd_sources) \
	kernels/fill/compare-avx2.h
endif

if HAVE_NEON
libkernels_a_SOURCES += $(simd_sources) \
	kernels/fill/compare-neon.h

# NEON needs no flag, so the portable twins would be the same code, and no standard to compare with.
$(simd_sources:-simd.c=.o): AM_CFLAGS += -fno-tree-vectorize
endif

%-simd.o: AM_CFLAGS += -DSF_SIMD $(SIMD_CFLAGS)

graphs = \
	kernels/saliency/embed.onnx kernels/saliency/heads.onnx kernels/saliency/mix.onnx \
	kernels/saliency/mix-first.onnx kernels/saliency/project.onnx \
	kernels/segment/decoder.onnx kernels/segment/encoder.onnx
EXTRA_DIST += $(graphs)
BUILT_SOURCES += $(graphs:=.inc)
CLEANFILES += $(graphs:=.inc)
$(addprefix kernels/inference/,models.o libsanitized_a-models.o): $(graphs:=.inc)

if HAVE_ONNXRUNTIME
libkernels_a_SOURCES += kernels/inference/session.c
else
libkernels_a_SOURCES += kernels/inference/session-absent.c
endif

# The bytes of a file, as the initialiser of an array.
list_bytes = od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'

%.onnx.inc: %.onnx
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(list_bytes) >$@

cuda_sources = \
	kernels/saliency/operations.cu \
	kernels/seam/search.cu \
	kernels/seam/sweep.cu \
	kernels/distance/operations.cu \
	kernels/distance/transform.cu \
	kernels/fill/operations.cu \
	kernels/fill/search.cu \
	kernels/matte/operations.cu \
	kernels/msdf/operations.cu \
	kernels/gvf/operations.cu \
	kernels/gvf/iterations.cu \
	kernels/resample/passes.cu \
	kernels/stencil/blur.cu
fatbins = $(cuda_sources:.cu=.fatbin)
EXTRA_DIST += $(cuda_sources) kernels/core/cuda/kernel.cuh kernels/stencil/define-cuda.cuh \
	kernels/fill/compare-cuda.cuh kernels/fill/compare-warp.cuh \
	kernels/seam/planes.cuh kernels/seam/sweep.cuh
CLEANFILES += $(fatbins) $(fatbins:=.d) $(fatbins:=.log) $(fatbins:=.o)

if HAVE_CUDA
libkernels_a_SOURCES += \
	kernels/core/cuda/api.c kernels/core/cuda/api.h \
	kernels/core/cuda/buffers.c \
	kernels/core/cuda/copies.c \
	kernels/core/cuda/driver.c \
	kernels/resample/passes-cuda.c kernels/resample/passes-device.h \
	kernels/seam/search-cuda.c \
	kernels/distance/transform-cuda.c kernels/distance/transform-device.h \
	kernels/gvf/iterations-cuda.c kernels/gvf/iterations-device.h
libkernels_a_LIBADD = $(fatbins:=.o)
else
libkernels_a_SOURCES += kernels/core/cuda/driver-absent.c
endif

nvcc = $(NVCC) $(NVCCFLAGS) --fmad=false -I$(srcdir)/kernels

if HAVE_READY_FATBINS
kernels/%.fatbin: $(FATBINS)/kernels/%.fatbin
	$(AM_V_GEN)$(MKDIR_P) $(@D) && cp $< $@
else
# The log tells each kernel's registers and stack, which a test reads.
%.fatbin: %.cu
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(nvcc) -MMD -MP -MT $@ -MF $@.d -fatbin -Xfatbin -compress-all \
		-Xptxas -v -o $@ $< 2>$@.log || { cat $@.log >&2; false; }
endif

fatbins: $(fatbins)

# See SF_CUDA_MODULE.
kernels/%.fatbin.o: kernels/%.fatbin
	$(AM_V_CC){ echo '_Alignas (16) const unsigned char sf_$(subst -,_,$(subst /,_,$*))_fatbin[] = {'; \
		$(list_bytes); echo '};'; } | $(CC) $(CFLAGS) -x c -c -o $@ -

-include $(fatbins:=.d)

suite_sources = \
	kernels/check/check.h kernels/check/suites.h \
	kernels/check/check-retarget.c \
	kernels/check/check-distance.c \
	kernels/check/check-fill.c \
	kernels/check/check-gvf.c \
	kernels/check/check-matte.c \
	kernels/check/fur.c kernels/check/fur.h \
	kernels/check/check-msdf.c \
	kernels/check/shapes.c kernels/check/shapes.h \
	kernels/check/check-resample.c \
	kernels/check/check-stencil.c \
	kernels/check/measure.c kernels/check/measure.h \
	kernels/check/trials.c kernels/check/trials.h

# The plug-in and the command start it to measure the rates, so it is installed where they find it.
if HAVE_GIMP
command_PROGRAMS = seamfield-check
else
bin_PROGRAMS += seamfield-check
endif
seamfield_check_SOURCES = kernels/check/main.c $(suite_sources)
seamfield_check_LDFLAGS = $(AM_LDFLAGS) $(CHECK_LDFLAGS)
seamfield_check_LDADD = libkernels.a $(manifest)
