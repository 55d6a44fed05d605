/* The model that this process uses: where its weights are, and the one network made from them. */
#pragma once

#include <glib.h>

#include "saliency/network.h"

/* `file` lies in the plug-in's folder, where the weights and ONNX Runtime may have been put too.
 * Call it before any thread starts, as it changes the environment. */
void sf_model_look_beside (const char *file);

/* Where the weights are installed to: SEAMFIELD_MODEL_DIR, or else the user's data folder. */
char *sf_model_home (void);

/* The file of weights there, or else beside the plug-in, unless that variable is set. NULL if there
 * is none. */
char *sf_model_find (void);

/* Begins to open the network on another thread, so that it is ready once the pixels are read. */
void sf_model_start (const SfJob *job);

/* sf_network_detect() with the network, which is opened when first needed. Any thread may call. */
SfStatus sf_model_detect (const SfPlane *picture, SfDetections *detections, const SfJob *job);

/* SF_OK if the model works, or else the first thing to mend. This opens the network. */
SfStatus sf_model_diagnose (const SfJob *job);

/* NULL unless one of the above has opened it. */
SfNetwork *sf_model_network (void);

/* Whether a status says that there is no usable model, so that colour saliency has to serve. */
gboolean sf_model_is_lacking (SfStatus status);

/* Whether installing the weights would mend what sf_model_diagnose() has found. */
gboolean sf_model_needs_weights (SfStatus status);

#define SF_BY_COLOR_ALONE \
  N_ ("Only colour was used to look for the subject, which often goes wrong.")

/* Translated sentences for such a status: what is wrong, and how to mend it. */
char *sf_model_explain (SfStatus status);

/* The same on a second line, after SF_BY_COLOR_ALONE. */
char *sf_model_advise (SfStatus status);

/* Waits for sf_model_start() and frees the network. A process must not end without this. */
void sf_model_stop (void);
