// chomp SIDE: the Grundy value of a square bar of Chomp, up to 12 by 12. A position is its row
// lengths, four bits each, in an open hash table.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint64_t key : 56;
    uint64_t value : 8;
} Entry;

static Entry *entries;
static int bits;
static int side;

static int grundy(uint64_t key) {
    uint64_t slot = key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits);
    for (; entries[slot].key != 0; slot = (slot + 1) & ((UINT64_C(1) << bits) - 1)) {
        if (entries[slot].key == key) {
            return entries[slot].value;
        }
    }
    entries[slot].key = key & ((UINT64_C(1) << 56) - 1);
    unsigned char seen[160] = {0};
    for (int i = 0; i < side; i++) {
        for (uint64_t column = i == 0; column < (key >> 4 * i & 15); column++) {
            uint64_t next = key & ((UINT64_C(1) << 4 * i) - 1);
            for (int j = i; j < side; j++) {
                uint64_t length = key >> 4 * j & 15;
                next |= (length < column ? length : column) << 4 * j;
            }
            seen[grundy(next)] = 1;
        }
    }
    unsigned char value = 0;
    while (seen[value]) {
        value++;
    }
    entries[slot].value = value;
    return value;
}

int main(int count, char **arguments) {
    side = count > 1 ? (int)strtol(arguments[1], NULL, 10) : 1;
    bits = 2 * side - 1;
    entries = calloc((size_t)1 << bits, sizeof *entries);
    uint64_t key = 0;
    for (int i = 0; i < side; i++) {
        key = key << 4 | side;
    }
    if (entries) {
        printf("%d\n", grundy(key));
    }
    free(entries);
    return 0;
}
