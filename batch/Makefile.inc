if HAVE_GIMP
format_sources = \
	batch/formats/apng.c \
	batch/formats/colors.c batch/formats/colors.h \
	batch/formats/cursor.h \
	batch/formats/document.c batch/formats/document.h \
	batch/formats/exr.c \
	batch/formats/format.c batch/formats/format.h \
	batch/formats/gif-read.c \
	batch/formats/gif.c \
	batch/formats/headers.c \
	batch/formats/heif-read.c \
	batch/formats/heif.c batch/formats/heif.h \
	batch/formats/jpeg.c \
	batch/formats/jxl.c \
	batch/formats/page.c batch/formats/page.h \
	batch/formats/palette.c batch/formats/palette.h \
	batch/formats/png-read.c \
	batch/formats/png.c \
	batch/formats/psd.c \
	batch/formats/svg.c batch/formats/svg.h \
	batch/formats/tiff-read.c \
	batch/formats/tiff-stream.c batch/formats/tiff-stream.h \
	batch/formats/tiff-trailer.c \
	batch/formats/tiff.c \
	batch/formats/webp.c \
	batch/metadata/exif.c \
	batch/metadata/exiv2.h \
	batch/metadata/metadata.c batch/metadata/metadata.h \
	batch/metadata/photoshop.c \
	batch/metadata/screen.c \
	batch/metadata/xmp.c

# What the command shares with the plug-in.
noinst_LIBRARIES += libbatch.a
libbatch_a_SOURCES = $(format_sources) \
	batch/atlas/atlas.h \
	batch/atlas/font.c \
	batch/atlas/font-options.c batch/atlas/font-options.h \
	batch/atlas/icon.c \
	batch/atlas/list.c \
	batch/atlas/outputs.c \
	batch/atlas/publish.c \
	batch/atlas/writer.c \
	batch/contact-page.c \
	batch/contact-sheet.c \
	batch/contact.h \
	batch/filter.c \
	batch/folders.c \
	batch/frames.c \
	batch/items.h \
	batch/journal.c \
	batch/list.c \
	batch/options.c batch/options.h \
	batch/paths.c batch/paths.h \
	batch/pipeline.c batch/pipeline.h \
	batch/process.c \
	batch/protocol.c batch/protocol.h \
	batch/read.c \
	batch/report.c batch/report.h \
	batch/save.c \
	batch/services.h \
	batch/shapes.c \
	batch/staging.c batch/staging.h \
	batch/steps.h \
	batch/target.c \
	batch/thumbnail.c \
	batch/values.c \
	batch/verbs.c batch/verbs.h
libbatch_a_CPPFLAGS = $(libfilters_a_CPPFLAGS) $(FORMATS_CFLAGS:-I%=-isystem %)

# The command. It lies in a subfolder of the plug-in's, where it finds the catalogues, and where
# GIMP does not try to start it. It links none of GIMP's libraries.
commanddir = $(plugindir)/command
command_PROGRAMS += seamfield
seamfield_SOURCES = \
	batch/command/command.h \
	batch/command/help.c \
	batch/command/helper.c \
	batch/command/main.c \
	batch/command/model.c \
	batch/command/names.c \
	batch/command/run.c
seamfield_CPPFLAGS = $(libbatch_a_CPPFLAGS)
seamfield_LDFLAGS = $(AM_LDFLAGS) $(COMMAND_LDFLAGS)
seamfield_LDADD = libbatch.a libfilters.a libkernels.a $(manifest) $(FORMATS_LIBS) $(FILTERS_LIBS)

# The page takes its options from the command's help.
if CAN_MAKE_MAN_PAGE
man1_MANS = seamfield.1
endif
CLEANFILES += seamfield.1
seamfield.1: docs/seamfield.1.in scripts/options-to-man.awk seamfield$(EXEEXT)
	$(AM_V_GEN)LC_ALL=C.UTF-8 LANGUAGE= $(AWK) -v version=$(PACKAGE_VERSION) \
		-f $(srcdir)/scripts/options-to-man.awk $< >$@.part && mv $@.part $@
endif
