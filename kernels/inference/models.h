/* The one file of weights that the network works with: DINOv2-small as Meta AI published it, under
 * the Apache License 2.0. scripts/common.sh reads these lines too. */
#pragma once

#include "core/status.h"

#define SF_WEIGHTS_HUB "https://huggingface.co"
#define SF_WEIGHTS_REPOSITORY "facebook/dinov2-small"
#define SF_WEIGHTS_REVISION "ed25f3a31f01632728cabb09d1542f84ab7b0056"
#define SF_WEIGHTS_NAME "model.safetensors"
#define SF_WEIGHTS_SHA256 "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
#define SF_WEIGHTS_BYTES 88249960

/* Reads the whole file, to tell whether it is missing, cut short or changed. SHA-256 would take as
 * long as the network does, so that is left to the installer: this guards against accidents, at the
 * speed of memory. */
SfStatus sf_weights_verify (const char *path);
