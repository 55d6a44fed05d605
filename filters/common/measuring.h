/* Has `auto`'s rates measured in the background (core/choice.h). */
#pragma once

/* Call it when the process has delivered its last result, so that the measuring neither delays one
 * nor is spoilt by it. Mostly there is nothing to do. */
void sf_start_measuring_if_due (void);
