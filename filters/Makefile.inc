if HAVE_GIMP
if WINDOWS
os_sources = filters/common/os-windows.c filters/common/os-windows-types.c
else
os_sources = filters/common/os-posix.c
endif

font_sources = \
	filters/atlas/font.h \
	filters/atlas/font-chars.c \
	filters/atlas/font-face.c \
	filters/atlas/font-file.c \
	filters/atlas/font-glyph.c \
	filters/atlas/font-index.c \
	filters/atlas/font-layout.c \
	filters/atlas/font-letters.c \
	filters/atlas/font-painted.c \
	filters/atlas/font-private.h \
	filters/atlas/font-text.c

noinst_LIBRARIES += libfilters.a
libfilters_a_SOURCES = $(os_sources) $(font_sources) \
	filters/atlas/arguments.c \
	filters/atlas/atlas.h \
	filters/atlas/compose.c \
	filters/atlas/fields.c \
	filters/atlas/frames.c \
	filters/atlas/icon.c \
	filters/atlas/index.c \
	filters/atlas/loss.c \
	filters/atlas/pack.c \
	filters/atlas/plate.c \
	filters/atlas/shape.c \
	filters/atlas/skyline.c \
	filters/atlas/skyline.h \
	filters/atlas/sprite.c \
	filters/atlas/trim.c \
	filters/common/arguments.c filters/common/arguments.h \
	filters/common/catalogues.h \
	filters/common/colors.h \
	filters/common/css-color.c \
	filters/common/detect.c filters/common/detect.h \
	filters/common/digest.c filters/common/digest.h \
	filters/common/download.h \
	filters/common/fail.c filters/common/fail.h \
	filters/common/formats.c \
	filters/common/messages.c filters/common/messages.h \
	filters/common/measuring.c filters/common/measuring.h \
	filters/common/model.c filters/common/model.h \
	filters/common/model-install.c filters/common/model-install.h \
	filters/common/os.h \
	filters/common/pixmap.c filters/common/pixmap.h \
	filters/common/request.c filters/common/request.h \
	filters/common/settings-text.c \
	filters/common/tone-curves.c \
	filters/distance/apply.c \
	filters/distance/arguments.c \
	filters/distance/distance.h \
	filters/distance/paint.h \
	filters/distance/presets.c \
	filters/distance/rim.c \
	filters/distance/samples.c \
	filters/distance/shape.c \
	filters/distance/sheet.c \
	filters/distance/shrink.c \
	filters/fill/apply.c \
	filters/fill/arguments.c \
	filters/fill/fill.h \
	filters/fill/hole.c \
	filters/fill/patches.c \
	filters/fill/private.h \
	filters/fill/roles.c \
	filters/fill/strokes.c \
	filters/resize/arguments.c \
	filters/resize/masks.c \
	filters/resize/plan.c \
	filters/resize/render.c \
	filters/resize/resize.h \
	filters/resize/resizer.c \
	filters/select/arguments.c \
	filters/select/cut-out.c \
	filters/select/edge.c \
	filters/select/objects.c filters/select/objects.h \
	filters/select/points.c \
	filters/select/select.h \
	filters/select/snap.c
libfilters_a_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir) $(FILTERS_CFLAGS:-I%=-isystem %)
libfilters_a_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden
endif
