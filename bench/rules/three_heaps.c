// three_heaps LAST: the histogram of the Grundy values of three_heaps.game, with heaps up to LAST.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long least(long first, long second) {
    return first < second ? first : second;
}

static void note(unsigned char *seen, const unsigned char *here, long stride, long count) {
    for (long k = 1; k <= count; k++) {
        seen[here[-k * stride]] = 1;
    }
}

int main(int count, char **arguments) {
    long size = count > 1 ? strtol(arguments[1], NULL, 10) + 1 : 1;
    unsigned char *values = calloc(size * size * size, 1);
    unsigned char *here = values;
    long histogram[128] = {0};
    for (long a = 0; a < size && values; a++) {
        for (long b = 0; b < size; b++) {
            for (long c = 0; c < size; c++) {
                unsigned char seen[128] = {0};
                note(seen, here, size * size, least(a, 30));
                note(seen, here, size, least(b, 30));
                note(seen, here, 1, least(c, 30));
                note(seen, here, size * size + size, least(least(a, b), 10));
                note(seen, here, size + 1, least(least(b, c), 10));
                *here = (unsigned char)strlen((char *)seen);
                histogram[*here++]++;
            }
        }
    }
    for (int value = 0; value < 128 && histogram[value] > 0; value++) {
        printf("%d %ld\n", value, histogram[value]);
    }
    free(values);
    return 0;
}
