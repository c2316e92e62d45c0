// Amounts of time and memory, as people type them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Reads "2", "0.5" or "10s". Returns false where the text is not such a number of 0 or more.
bool seconds_parse(const char *text, double *seconds);

// Reads "512M" or "1.5G". K, M, G and T are powers of 1024, also when B or iB follows.
bool size_parse(const char *text, int64_t *bytes);
