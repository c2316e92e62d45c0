// Writes the obligations of a proof for MONA, a decision procedure that shares no code with ours.
#pragma once

#include "prove/model.h"

// Appends a program whose formula is valid exactly if every settled fact is impossible. It appends
// nothing unless the model is in base 2.
bool certificate_write(const Model *model, Text *text);
