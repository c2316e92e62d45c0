// Any text as what people type: a position, a parameter, a range, a short form or an option. The
// first byte says which.
#include <stdlib.h>
#include <string.h>

#include "base/task.h"
#include "fuzz.h"

// One for each kind of state. They have few moves, since reading is what is under test.
static const char *const games[] = {
    "move n - 1; move n - 2",
    "state a in int, b in -5..5; move a, b - 1",
    "state a[] in 0..9; move a[1:] if a",
    "state s[] in \"+-가 ,\", n; move s[1:], n if s",
    "state grid[0..3][2] in \".#\"; move grid[1:] if grid",
    "state who in [\"Chef\", \"Chefu\"], edges[][2] in 1..9; move who, edges[1:] if edges",
};

static const char *const options[] = {"time-limit", "memory-limit", "shard", "up-to", "of"};

static void load(grundy *handle, const char *rules) {
    if (grundy_load_rules(handle, rules, strlen(rules)) == GRUNDY_INVALID) {
        abort();
    }
}

static void type_parameter(grundy *handle, const char *name, const char *text) {
    load(handle, "read N in 1..9, S[N] in 1..99; param k in 0.. default 1\n"
                 "move n - s * k for s in S if k > 0");
    grundy_set_parameter(handle, "S", "[1,2]");
    fuzz_check(handle, grundy_set_parameter(handle, name, text));
    fuzz_check(handle, grundy_solve(handle, "3"));
}

// The prefix keeps the text from being taken as the path of a file.
static void type_short_form(grundy *handle, const char *prefix, const char *text) {
    char name[256] = "";
    strncat(name, prefix, 16);
    strncat(name, text, 200);
    if (!strchr(name, '/')) {
        fuzz_check(handle, grundy_load(handle, name));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (length == 0) {
        return 0;
    }
    int variant = bytes[0] % 8;
    char *text = fuzz_string(bytes + 1, length - 1);
    grundy *handle = fuzz_handle();
    grundy_set_option(handle, "engine", variant == 6 ? "auto" : "plain");
    switch (bytes[0] / 8 % 8) {
    case 0:
        type_parameter(handle, variant % 2 ? "k" : "S", text);
        break;
    case 1:
        type_short_form(handle, (const char *[]){"sub:", "allbut:", "0.", "4."}[variant % 4], text);
        break;
    case 2:
        fuzz_check(handle, grundy_set_option(handle, options[variant % COUNT_OF(options)], text));
        break;
    case 3:
        load(handle, games[variant % COUNT_OF(games)]);
        fuzz_check(handle, grundy_table(handle, text, NULL, NULL));
        break;
    default:
        load(handle, games[variant % COUNT_OF(games)]);
        fuzz_check(handle, grundy_solve(handle, text));
    }
    grundy_destroy(handle);
    free(text);
    return 0;
}
