#include "fuzz.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

grundy *fuzz_handle(void) {
    grundy *handle = grundy_create();
    assert(handle);
    grundy_set_option(handle, "time-limit", "0.02");
    grundy_set_option(handle, "memory-limit", "64M");
    grundy_set_option(handle, "threads", "1");
    return handle;
}

int fuzz_check(grundy *handle, grundy_status status) {
    json_t *report = json_loads(grundy_report(handle), JSON_ALLOW_NUL, NULL);
    const json_t *error = json_object_get(report, "error");
    int succeeded = error == NULL;
    assert(json_is_object(report));
    assert(error ? status >= GRUNDY_INVALID : status != GRUNDY_INVALID);
    assert(!error || json_string_length(json_object_get(error, "message")) > 0);
    json_decref(report);
    return succeeded;
}

char *fuzz_string(const uint8_t *bytes, size_t length) {
    char *string = calloc(length + 1, 1);
    assert(string);
    return length > 0 ? memcpy(string, bytes, length) : string;
}
