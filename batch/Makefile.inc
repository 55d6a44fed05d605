# What the command shares with the plug-in. It calls no libgimp.
batch_list_sources = \
	batch/contact-page.c batch/contact-page.h \
	batch/contact-sheet.c batch/contact-sheet.h \
	batch/staging.c batch/staging.h \
	batch/folders.c batch/folders.h \
	batch/list.c batch/list.h \
	batch/options.c batch/options.h \
	batch/paths.c batch/paths.h \
	batch/protocol.c batch/protocol.h \
	batch/shapes.c batch/shapes.h \
	batch/values.c batch/values.h \
	batch/verbs.c batch/verbs.h

batch_sources = $(batch_list_sources) \
	batch/batch.c batch/batch.h \
	plugin/batch/document.c plugin/batch/document.h \
	plugin/batch/exporter.c plugin/batch/exporter.h \
	batch/filter.c batch/filter.h \
	batch/frames.c batch/frames.h \
	plugin/batch/layers.c plugin/batch/layers.h \
	batch/masks.c batch/masks.h \
	batch/metadata.c batch/metadata.h \
	plugin/batch/procedure.c plugin/batch/procedure.h \
	batch/process.c batch/process.h \
	batch/save.c batch/save.h \
	batch/target.c batch/target.h \
	batch/thumbnail.c batch/thumbnail.h \
	batch/formats/codec.c batch/formats/codec.h \
	batch/formats/exiv2.h \
	batch/formats/format.c batch/formats/format.h \
	batch/formats/gif-read.c batch/formats/gif-read.h \
	batch/formats/gif.c \
	batch/formats/headers.c batch/formats/headers.h \
	batch/formats/heif.c \
	batch/formats/jpeg.c \
	batch/formats/jxl.c \
	batch/formats/png.c \
	batch/formats/raster.c batch/formats/raster.h \
	batch/formats/tiff-read.c batch/formats/tiff-read.h \
	batch/formats/tiff.c \
	batch/formats/webp.c
