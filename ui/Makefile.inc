# These need no GTK, so the benchmark can time them.
preview_sources = \
	ui/common/painting.c ui/common/painting.h \
	ui/common/preview.c ui/common/preview.h \
	ui/common/screen.c ui/common/screen.h

ui_sources = $(preview_sources) \
	ui/atlas/dialog.c ui/atlas/dialog.h \
	ui/common/brush.c ui/common/brush.h \
	ui/common/canvas.c ui/common/canvas.h \
	ui/common/controls.c ui/common/controls.h \
	ui/common/dialog.c ui/common/dialog.h \
	ui/common/handles.c ui/common/handles.h \
	ui/common/host.h \
	ui/common/mask-chooser.c ui/common/mask-chooser.h \
	ui/common/model-button.c ui/common/model-button.h \
	ui/common/status-bar.c ui/common/status-bar.h \
	ui/common/worker.c ui/common/worker.h \
	ui/distance/dialog.c ui/distance/dialog.h \
	ui/distance/editor.h \
	ui/distance/preset-chooser.c ui/distance/preset-chooser.h \
	ui/distance/scene.h \
	ui/distance/views.c ui/distance/views.h \
	ui/fill/dialog.c ui/fill/dialog.h \
	ui/fill/scene.h \
	ui/resize/crop-drag.c ui/resize/crop-drag.h \
	ui/resize/dialog.c ui/resize/dialog.h \
	ui/resize/edge-drag.c ui/resize/edge-drag.h \
	ui/resize/editor.h \
	ui/resize/focus.c ui/resize/focus.h \
	ui/resize/framings.c ui/resize/framings.h \
	ui/resize/margin-control.c ui/resize/margin-control.h \
	ui/resize/preview.h \
	ui/resize/scene.h \
	ui/resize/size-controls.c ui/resize/size-controls.h \
	ui/resize/snap-painting.c ui/resize/snap-painting.h \
	ui/resize/views.c ui/resize/views.h \
	ui/snap/dialog.c ui/snap/dialog.h \
	ui/snap/scene.h
