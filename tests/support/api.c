#include "support/api.h"

#include <string.h>

grundy *open_game(const char *game) {
    grundy *handle = grundy_create();
    REQUIRE(handle);
    expect_status(handle,
                  strchr(game, ' ') ? grundy_load_rules(handle, game, strlen(game))
                                    : grundy_load(handle, game),
                  GRUNDY_DONE);
    return handle;
}

void set_option(grundy *handle, const char *name, const char *value) {
    expect_status(handle, grundy_set_option(handle, name, value), GRUNDY_DONE);
}

void expect_status(grundy *handle, grundy_status status, grundy_status wanted) {
    if (status != wanted) {
        FAIL("status %d, not %d: %.2000s", status, wanted, grundy_report(handle));
    }
}

void expect_field(grundy *handle, const char *path, const char *wanted) {
    const char *field = grundy_field(handle, path);
    if (field && wanted ? strcmp(field, wanted) != 0 : field != wanted) {
        FAIL("%s is not %s: %.2000s", path, wanted ? wanted : "null", grundy_report(handle));
    }
}
