// Any bytes as a rule file. Rules that load are also played, on a small table.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    grundy *handle = fuzz_handle();
    if (fuzz_check(handle, grundy_load_rules(handle, (const char *)bytes, length))) {
        grundy_set_option(handle, "engine", length % 4 == 0 ? "auto" : "plain");
        fuzz_check(handle, grundy_table(handle, "3", NULL, NULL));
    }
    grundy_destroy(handle);
    return 0;
}
