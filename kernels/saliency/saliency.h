/* What is found in a thumbnail: its saliency, by colour or by the network, and its lines. */
#pragma once

#include "saliency/detections.h"
#include "saliency/thumbnail.h"

/* Makes the thumbnail's `saliency`, by estimating from colour alone what the picture is of.
 *
 * Wangjiang Zhu, Shuang Liang, Yichen Wei and Jian Sun, "Saliency Optimization from Robust
 * Background Detection", 2014. */
SfStatus sf_find_color_saliency (SfThumbnail *thumbnail, SfJob *job);

/* Gives the thumbnail its figures, and a saliency that is the highest of subject, figure, face and
 * text. Both are 0 where the user has hinted at background. */
SfStatus sf_take_detected_saliency (SfThumbnail *thumbnail, const SfDetections *detections);

/* Fills the thumbnail's `lines` with the long straight edges that a Hough transform finds.
 *
 * Richard O. Duda and Peter E. Hart, "Use of the Hough Transformation to Detect Lines and Curves in
 * Pictures", 1972. */
SfStatus sf_find_lines (SfThumbnail *thumbnail);
