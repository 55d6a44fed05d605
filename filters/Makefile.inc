if HAVE_GIMP
if WINDOWS
os_sources = filters/common/os-windows.c filters/common/os-windows-types.c
else
os_sources = filters/common/os-posix.c
endif

noinst_LIBRARIES += libfilters.a
libfilters_a_SOURCES = $(os_sources) \
	filters/common/alpha.c filters/common/alpha.h \
	filters/common/arguments.c filters/common/arguments.h \
	filters/common/catalogues.h \
	filters/common/colors.c filters/common/colors.h \
	filters/common/detect.c filters/common/detect.h \
	filters/common/digest.c filters/common/digest.h \
	filters/common/download.h \
	filters/common/fail.c filters/common/fail.h \
	filters/common/messages.c filters/common/messages.h \
	filters/common/model.c filters/common/model.h \
	filters/common/model-install.c filters/common/model-install.h \
	filters/common/os.h \
	filters/common/presets.c filters/common/presets.h \
	filters/common/shared-plane.c filters/common/shared-plane.h \
	filters/common/tone-curves.c filters/common/tone-curves.h \
	filters/distance/arguments.c filters/distance/arguments.h \
	filters/distance/cache.c filters/distance/cache.h \
	filters/distance/paint.c filters/distance/paint.h \
	filters/distance/paint-settings.c filters/distance/paint-settings.h \
	filters/distance/presets.c filters/distance/presets.h \
	filters/distance/samples.c filters/distance/samples.h \
	filters/distance/shrink.c filters/distance/shrink.h \
	filters/fill/arguments.c filters/fill/arguments.h \
	filters/fill/cache.c filters/fill/cache.h \
	filters/fill/roles.c filters/fill/roles.h \
	filters/resize/arguments.c filters/resize/arguments.h \
	filters/resize/arrange.c filters/resize/arrange.h \
	filters/resize/cache.c filters/resize/cache.h \
	filters/resize/indexed-blur.c filters/resize/indexed-blur.h \
	filters/select/arguments.c filters/select/arguments.h \
	filters/select/cache.c filters/select/cache.h
libfilters_a_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir) $(FILTERS_CFLAGS:-I%=-isystem %)
libfilters_a_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden
endif
