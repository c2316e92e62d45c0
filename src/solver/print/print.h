// Runs `print` statements: in the interpreter, and compiled once their own loops are heavy.
// Its main function is solver_print.
#pragma once

#include "solver/solver.h"

typedef struct Printer Printer;

// Makes itself the query handler of the solver's machine. Returns NULL on failure.
Printer *printer_create(Solver *solver);

void printer_destroy(Printer *printer);
