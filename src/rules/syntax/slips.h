// Finds what is valid, but means something else here than in Python or in plain English.
#pragma once

#include "rules/syntax/parser.h"

// Sets Syntax.slips, once the parser has read all the statements.
bool find_slips(const Parser *parser, Syntax *syntax);
