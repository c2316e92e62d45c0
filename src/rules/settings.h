// Parameter values as typed on a command line: k=3, S=[1,3,4].
#pragma once

#include "rules/machine.h"

typedef struct {
    const char *name;
    const char *text;
} Setting;

// Sets parameters of a WIDTH_EXACT machine, and checks their domains and that no domain is empty. A
// length that is a bare variable follows from its list. Use machine_copy for a 64-bit machine.
bool settings_apply(Machine *machine, const Setting *settings, int64_t count);

// Fails, naming it, if a parameter that the rules use has no value.
bool settings_require_all(Machine *machine);
