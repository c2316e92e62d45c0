// Hosted code (see Dialect.hosted), compiled by the user's C compiler and loaded into this program.
#pragma once

#include "codegen/host.h"
#include "codegen/translator.h"
#include "rules/machine.h"

typedef struct Module Module;

// A function of a module, to be cast to its real type.
typedef void (*ModuleFunction)(void);

// Compiles what a translator has, with `headers` before it and `rest` after it. Functions that
// `rest` marks EXPORT can be looked up. Each is an entry: it calls ENTER(failure) before other
// generated code, so that `never()` makes it return that value, and returns through LEAVE(result).
//
// The compiler is $CC, or else cc. Where it does not work the result is NULL with no error.
// Code that calls Host.fill_stripes gets up to that many threads.
Module *module_load(Machine *machine, Translator *translator, const char *headers, const char *rest,
                    int threads);

void module_unload(Module *module);

ModuleFunction module_function(const Module *module, const char *name);

// Gives the code a copy of the machine's present parameters, and makes its helpers forget. It
// returns false, with no error, where a parameter that the code uses has no value.
bool module_attach(Module *module);

// The same without a copy, so the parameters must not change until the code has run. Its helpers
// forget only if it `forgets`.
bool module_lend_parameters(Module *module, bool forgets);

// To be called before an entry, on the same thread: it lets helpers use some of the stack below.
void module_prepare_call(Module *module);

// From now on the code reports the passes of its loops as its progress, under that name.
void module_report(Module *module, const char *stage);
