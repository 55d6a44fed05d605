/* Chooses how a picture gets to another shape: by a crop, a warp, an extension, or a crop with one
 * of the others.
 *
 * Michael Rubinstein, Ariel Shamir and Shai Avidan, "Multi-operator Media Retargeting", 2009, for
 * the finding that a mix of operators beats any single one.
 */
#pragma once

#include "reframe/framing.h"

SfStatus sf_reframe (SfFraming *framing, const SfReframeTask *task);
