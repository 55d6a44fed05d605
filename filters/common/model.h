/* The models that this process uses: where their files are, and the one session of each. Any thread
 * may call these, unless a comment says otherwise. */
#pragma once

#include <glib.h>

#include "saliency/network.h"

/* `file` lies in the plug-in's folder, where models and ONNX Runtime may have been put too. Call it
 * before any thread starts, as it changes the environment. */
void sf_model_look_beside (const char *file);
const char *sf_model_plug_in_folder (void);

/* Where models are installed to: SEAMFIELD_MODEL_DIR, or else the user's data folder. */
char *sf_model_home (void);

/* The model's file there, or else beside the plug-in, unless that variable is set. NULL if there is
 * none. */
char *sf_model_find (SfModelId id);

/* Reads that file and takes its SHA-256, whether or not that has been done before. */
SfStatus sf_model_verify (SfModelId id);

/* Gives the model's session, which is opened when first needed and lasts until sf_model_stop().
 * Otherwise it returns the first thing to mend. `session` may be NULL. */
SfStatus sf_model_open (SfModelId id, SfSession **session, const SfJob *job);

/* Whether a status says that there is no usable model. */
gboolean sf_model_is_lacking (SfStatus status);

/* Whether installing the model would mend what sf_model_open() has found. */
gboolean sf_model_needs_weights (SfStatus status);

/* Translated sentences for such a status: what is wrong, and how to mend it. */
char *sf_model_explain_lack (SfModelId id, SfStatus status);

/* Waits for sf_model_start() and frees the sessions. The main thread calls it, when no other uses a
 * model any more. A process must not end without this. */
void sf_model_stop (void);

/* The rest is about SF_MODEL_SUBJECTS. */

/* Begins to open it on another thread, so that it is ready once the pixels are read. */
void sf_model_start (const SfJob *job);

/* sf_network_detect() with its session. */
SfStatus sf_model_detect (const SfPlane *picture, SfDetections *detections, const SfJob *job);

/* sf_model_open() and sf_model_explain_lack() for it. */
SfStatus sf_model_diagnose (const SfJob *job);
char *sf_model_explain (SfStatus status);

#define SF_BY_COLOR_ALONE \
  N_ ("Only colour was used to look for the subject, which often goes wrong.")

/* The explanation on a second line, after SF_BY_COLOR_ALONE. */
char *sf_model_advise (SfStatus status);
