// What the fuzzers share. Each is a file fuzz/NAME_fuzzer.c, with its kept cases in
// fuzz/cases/NAME/.
#pragma once

#include "grundy.h"

// libFuzzer's entry point, which replay.c also calls.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

// A handle whose calls get little time and memory.
grundy *fuzz_handle(void);

// Aborts unless the call's report is JSON that fits its status. Returns whether it has no error.
int fuzz_check(grundy *handle, grundy_status status);

// The bytes with a zero after them, to be freed with free.
char *fuzz_string(const uint8_t *bytes, size_t length);
