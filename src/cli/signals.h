// Ctrl-C, closed pipes and size limits end the work in good order, never the process at once.
#pragma once

#include <stdbool.h>

#include "grundy.h"

// From now on a request to stop cancels the work of this handle, and a write that cannot succeed
// fails with an error number. Pass NULL before the handle is destroyed.
void signals_watch(grundy *handle);

// Whether the user has asked the program to stop.
bool signals_interrupted(void);
