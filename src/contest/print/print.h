// Runs `print` statements: in the interpreter, compiled once their own loops are heavy, and with
// exact integers where 64 bits overflow.
#pragma once

#include "solver/solver.h"

typedef struct Printer Printer;

// Makes itself the query handler of the solver's machine. With `plain` it compiles nothing. Returns
// NULL on failure.
Printer *printer_create(Solver *solver, Machine *machine, bool plain);

void printer_destroy(Printer *printer);

// Makes it the query handler of a WIDTH_EXACT machine too, which from now on has the input and runs
// every statement.
void printer_use_exact(Printer *printer, Machine *exact);

// Appends the output of all `print` statements, for the machine's present parameters.
bool printer_print(Printer *printer, Text *output);
