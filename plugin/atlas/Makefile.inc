# What the command shares with the plug-in. It calls no libgimp.
atlas_list_sources = \
	filters/atlas/arguments.c filters/atlas/arguments.h \
	batch/atlas/list.c batch/atlas/list.h \
	batch/atlas/outputs.c batch/atlas/outputs.h

atlas_sources = $(atlas_list_sources) \
	batch/atlas/atlas.c batch/atlas/atlas.h \
	plugin/atlas/compose.c plugin/atlas/compose.h \
	batch/atlas/files.c batch/atlas/files.h \
	plugin/atlas/icon.c plugin/atlas/icon.h \
	filters/atlas/index.c filters/atlas/index.h \
	plugin/atlas/layers.c plugin/atlas/layers.h \
	filters/atlas/pack.c filters/atlas/pack.h \
	plugin/atlas/procedure.c plugin/atlas/procedure.h \
	plugin/atlas/shape.c plugin/atlas/shape.h \
	plugin/atlas/sprite-filter.c plugin/atlas/sprite-filter.h \
	filters/atlas/sprite.h
