# These need no GTK, so the benchmark can time them.
preview_sources = \
	ui/common/painting.c ui/common/painting.h \
	ui/common/pick.c ui/common/pick.h \
	ui/common/preview.c ui/common/preview.h \
	ui/common/screen.c ui/common/screen.h

ui_sources = $(preview_sources) \
	ui/atlas/content.c \
	ui/atlas/dialog.c \
	ui/atlas/editor.h \
	ui/atlas/scene.h \
	ui/atlas/view.c \
	ui/common/brush.c ui/common/brush.h \
	ui/common/canvas.c ui/common/canvas.h \
	ui/common/controls.c ui/common/controls.h \
	ui/common/dialog.c ui/common/dialog.h \
	ui/common/handles.c ui/common/handles.h \
	ui/common/host.h \
	ui/common/mask-chooser.c \
	ui/common/model-button.c \
	ui/common/picker.h \
	ui/common/picker-input.c \
	ui/common/picker-private.h \
	ui/common/picker-view.c \
	ui/common/picker-work.c \
	ui/common/status-bar.c ui/common/status-bar.h \
	ui/common/worker.c ui/common/worker.h \
	ui/distance/dialog.c \
	ui/distance/editor.h \
	ui/distance/preset-chooser.c ui/distance/preset-chooser.h \
	ui/distance/preview.c \
	ui/distance/scene.h \
	ui/distance/views.c \
	ui/fill/dialog.c \
	ui/fill/preview.c \
	ui/fill/scene.c ui/fill/scene.h \
	ui/resize/crop-drag.c \
	ui/resize/dialog.c \
	ui/resize/edge-drag.c \
	ui/resize/editor.h \
	ui/resize/focus.c \
	ui/resize/framings.c \
	ui/resize/margin-control.c \
	ui/resize/preview.c ui/resize/preview.h \
	ui/resize/scene.h \
	ui/resize/size-controls.c \
	ui/resize/snap-painting.c \
	ui/resize/views.c \
	ui/snap/dialog.c \
	ui/snap/view.c ui/snap/view.h \
	ui/snap/preview.c \
	ui/snap/scene.h
