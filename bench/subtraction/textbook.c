// textbook LAST: the histogram of subtract-a-square's Grundy values up to LAST, by the mex loop.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    static int32_t seen[UINT16_MAX + 1];
    static long histogram[UINT16_MAX + 1];
    int32_t last = count == 2 ? (int32_t)strtol(arguments[1], NULL, 10) : 0;
    uint16_t *values = calloc(last + 1, sizeof *values);
    if (!values) {
        return 1;
    }
    for (int32_t n = 0; n <= last; n++) {
        for (int32_t root = 1; root * root <= n; root++) {
            seen[values[n - root * root]] = n + 1;
        }
        while (seen[values[n]] == n + 1) {
            values[n]++;
        }
        histogram[values[n]]++;
    }
    for (int value = 0; histogram[value] > 0; value++) {
        printf("%d %ld\n", value, histogram[value]);
    }
    free(values);
    return 0;
}
