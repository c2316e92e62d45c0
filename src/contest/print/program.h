// A game's `print` statements as compiled code.
#pragma once

#include "codegen/module.h"
#include "contest/print/shared.h"
#include "rules/claim.h"

// "enter_print", which is in print.inc.
typedef int (*PrintEntry)(PrintHost *host, int statement);

// For each measure, a claim with a formula is compiled in too. Returns NULL, with no error, where
// there is no compiler.
Module *compile_prints(Machine *machine, const Claim *claims);
