/* A plan is an analysis of a picture, and the planner that has found the way to the last size. */
#pragma once

#include "retarget/planner.h"

struct SfPlan
{
  SfAnalysis analysis;
  void *states[SF_METHOD_REFRAME + 1]; /* each planner's, by SfMethod; NULL until it is used */
  SfMethod method;                     /* of the planner that has found the route */
  SfRoute route;
};

/* Appends all that lead from the source to the size that was planned last. */
SfStatus sf_plan_add_stages (const SfPlan *plan, SfStages *stages, const SfJob *job);
