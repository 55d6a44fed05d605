/* Measures the rates that `auto` goes by (core/rates.h). */
#pragma once

#include <stdbool.h>

/* Times each kind of task that the cache lacks for this card, or `anew` all of them, and stores
 * each as it is done. It works only while the machine is otherwise idle, and gives up if it has to
 * wait for long. Returns whether the rates are whole, and prints why not. */
bool sf_measure_rates (bool anew);

/* Prints what the cache holds. Returns whether those rates are whole. */
bool sf_print_rates (void);
