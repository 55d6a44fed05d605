if HAVE_GIMP
# The live filter reads its properties with these too.
settings_sources = plugin/common/settings.c plugin/common/settings.h

plugin_PROGRAMS = plugin/seamfield
plugin_seamfield_SOURCES = $(ui_sources) $(settings_sources) \
	plugin/atlas/font.c \
	plugin/atlas/layers.c \
	plugin/atlas/make.c \
	plugin/atlas/preview.c \
	plugin/atlas/procedure.c plugin/atlas/procedure.h \
	plugin/atlas/request.h \
	plugin/batch/export.c \
	plugin/batch/load.c \
	plugin/batch/metadata.c \
	plugin/batch/pages.c \
	plugin/batch/procedure.c plugin/batch/procedure.h \
	plugin/batch/resize.c \
	plugin/batch/services.h \
	plugin/common/call.c plugin/common/call.h \
	plugin/common/edit.c plugin/common/edit.h \
	plugin/common/images.c plugin/common/images.h \
	plugin/common/inputs.c plugin/common/inputs.h \
	plugin/common/live-filters.c \
	plugin/common/pixels.c plugin/common/pixels.h \
	plugin/common/procedure.c plugin/common/procedure.h \
	plugin/common/reshape.c plugin/common/reshape.h \
	plugin/distance/call.h \
	plugin/distance/output.c \
	plugin/distance/procedure.c \
	plugin/fill/call.h \
	plugin/fill/input.c \
	plugin/fill/output.c \
	plugin/fill/procedure.c \
	plugin/main.c \
	plugin/resize/call.h \
	plugin/resize/input.c \
	plugin/resize/output.c \
	plugin/resize/overlays.c \
	plugin/resize/parasite.c \
	plugin/resize/paths.c \
	plugin/resize/place-overlay.c \
	plugin/resize/procedure.c \
	plugin/snap/call.h \
	plugin/snap/input.c \
	plugin/snap/layers.c \
	plugin/snap/marks.c \
	plugin/snap/output.c \
	plugin/snap/procedure.c \
	plugin/snap/result.c
plugin_seamfield_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir) $(GIMP_CFLAGS:-I%=-isystem %) \
	$(FORMATS_CFLAGS:-I%=-isystem %)
plugin_seamfield_LDFLAGS = $(AM_LDFLAGS) $(PLUGIN_LDFLAGS)
plugin_seamfield_LDADD = libbatch.a libfilters.a libkernels.a $(manifest) $(GIMP_LIBS) $(FORMATS_LIBS) \
	$(FILTERS_LIBS)

# The GEGL operation. It is installed as data: GIMP would try to start an executable.
module = seamfield-distance-field.$(MODULE_SUFFIX)
noinst_PROGRAMS = seamfield-distance-field.so
plugin_DATA = $(module)
seamfield_distance_field_so_SOURCES = $(settings_sources) \
	plugin/gegl/operation.c \
	plugin/gegl/render.c plugin/gegl/render.h
seamfield_distance_field_so_CPPFLAGS = $(plugin_seamfield_CPPFLAGS)
seamfield_distance_field_so_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden
seamfield_distance_field_so_LDFLAGS = -shared $(MODULE_LDFLAGS)
seamfield_distance_field_so_LDADD = libfilters.a libkernels.a $(GEGL_LIBS)

if HAVE_LIBCURL
downloader = seamfield-download.$(MODULE_SUFFIX)
noinst_PROGRAMS += seamfield-download.so
plugin_DATA += $(downloader)
seamfield_download_so_SOURCES = filters/common/download.c
seamfield_download_so_CPPFLAGS = $(libfilters_a_CPPFLAGS)
seamfield_download_so_LDFLAGS = -shared $(MODULE_LDFLAGS) $(COMMAND_LDFLAGS)
seamfield_download_so_LDADD = $(FILTERS_LIBS) $(LIBCURL_LIBS)
endif

# Automake cannot vary a program's name.
%.dll: %.so$(EXEEXT)
	$(AM_V_GEN)cp $< $@
%.dylib: %.so
	$(AM_V_GEN)cp $< $@
CLEANFILES += $(module) $(downloader)

# GIMP wants a plug-in in a folder of its own name, so the scripts run it from this copy.
staged = stage/plug-ins/seamfield/seamfield stage/plug-ins/seamfield/$(module) \
	stage/plug-ins/seamfield/command/seamfield stage/data/gegl-0.4/plug-ins/$(module) \
	$(downloader:%=stage/plug-ins/seamfield/%)
all-local: $(staged)
stage/plug-ins/seamfield/seamfield: plugin/seamfield$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(INSTALL_PROGRAM) $< $@
stage/plug-ins/seamfield/command/seamfield: seamfield$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(INSTALL_PROGRAM) $< $@
stage/plug-ins/seamfield/%.$(MODULE_SUFFIX): %.$(MODULE_SUFFIX)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(INSTALL_DATA) $< $@
stage/data/gegl-0.4/plug-ins/$(module): stage/plug-ins/seamfield/$(module)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ln -sf ../../../plug-ins/seamfield/$(module) $@
CLEANFILES += $(staged)

# What the tests leave: GIMP's settings, and screenshots.
distclean-local:
	rm -rf corpus-readers stage *-dark.png *-light.png

metainfodir = $(datadir)/metainfo
dist_metainfo_DATA = packaging/org.gimp.GIMP.Plugin.Seamfield.metainfo.xml

# Everything lies in the plug-in's folder, beside the catalogues. The shell and GEGL get links,
# or on Windows, where links take a privilege, GEGL a copy.
install-data-hook:
if WINDOWS
	$(MKDIR_P) "$(DESTDIR)$(gegldir)" && $(INSTALL_DATA) $(module) "$(DESTDIR)$(gegldir)"
else
	$(MKDIR_P) "$(DESTDIR)$(bindir)" "$(DESTDIR)$(gegldir)"
	ln -sf "$(commanddir)/seamfield" "$(commanddir)/seamfield-check" "$(DESTDIR)$(bindir)"
	ln -sf "$(plugindir)/$(module)" "$(DESTDIR)$(gegldir)/$(module)"
endif

uninstall-hook:
	rm -f "$(DESTDIR)$(bindir)/seamfield" "$(DESTDIR)$(bindir)/seamfield-check" \
		"$(DESTDIR)$(gegldir)/$(module)"
	test ! -d "$(DESTDIR)$(plugindir)" || find "$(DESTDIR)$(plugindir)" -type d -empty -delete

# Each series of GIMP has a folder of its own, so the one that is installed now is asked.
install-user uninstall-user: %-user:
	@series=$$(LC_ALL=C gimp-console --version | sed -n 's/.* \(3\.[0-9]*\)\..*/\1/p'); \
	test -n "$$series" || { echo "GIMP 3 is not installed: gimp-console must be on the PATH." >&2; exit 1; }; \
	settings=$${GIMP3_DIRECTORY:-$${XDG_CONFIG_HOME:-$$HOME/.config}/GIMP/$$series}; \
	data=$${XDG_DATA_HOME:-$$HOME/.local/share}; \
	$(MAKE) $* bindir="$$HOME/.local/bin" datarootdir="$$data" gegldir="$$data/gegl-0.4/plug-ins" \
		plugindir="$$settings/plug-ins/seamfield"
endif
