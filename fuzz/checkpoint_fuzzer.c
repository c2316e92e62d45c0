// Any bytes as a checkpoint. The first picks the game, and the rest get their right checksum, since
// random changes would otherwise never pass it.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/task.h"
#include "fuzz.h"

static const char *const tables[][2] = {
    {"0.07", "grundy"}, {"0.6", "grundy"}, {"sub:2,4,7", "grundy"}, {"sub:2,4,7", "outcome"}};

static void write_checkpoint(FILE *file, const uint8_t *bytes, size_t length) {
    assert(bytes);
    uint64_t checksum = XXH64(bytes, length, 0);
    fwrite(bytes, 1, length, file);
    for (int shift = 0; shift < 64; shift += 8) {
        fputc((uint8_t)(checksum >> shift), file);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (length == 0) {
        return 0;
    }
    // Saving a checkpoint waits for the disk, so a folder in memory is far quicker.
    char path[64];
    snprintf(path, sizeof path, "%s/grundy-fuzz-XXXXXX",
             access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp");
    int descriptor = mkstemp(path);
    assert(descriptor >= 0);
    FILE *file = fdopen(descriptor, "wb");
    assert(file);
    write_checkpoint(file, bytes + 1, length - 1);
    fclose(file);

    const char *const *table = tables[bytes[0] % COUNT_OF(tables)];
    grundy *handle = fuzz_handle();
    grundy_set_option(handle, "checkpoint", path);
    grundy_set_option(handle, "of", table[1]);
    grundy_load(handle, table[0]);
    fuzz_check(handle, grundy_table(handle, "1200", NULL, NULL));
    grundy_destroy(handle);
    unlink(path);
    return 0;
}
