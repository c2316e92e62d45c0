// A parameter's domain may depend on others, so a value that was accepted can come to lie outside
// it.
#pragma once

#include "rules/machine.h"

// `*fits` is false where the parameter has a value, and the values of the others rule that out.
bool parameter_fits(Machine *machine, int index, bool *fits);
