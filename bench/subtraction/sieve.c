// sieve LAST: the histogram of subtract-a-square's outcomes up to LAST, by a plain bit sieve that
// pushes from each loss.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    long last = count == 2 ? strtol(arguments[1], NULL, 10) : 0;
    uint64_t *wins = calloc(last / 64 + 1, sizeof *wins);
    if (!wins) {
        return 1;
    }
    long losses = 0;
    for (long n = 0; n <= last; n++) {
        if (wins[n >> 6] >> (n & 63) & 1) {
            continue;
        }
        losses++;
        for (long root = 1, above = n + 1; above <= last; above += 2 * root++ + 1) {
            wins[above >> 6] |= UINT64_C(1) << (above & 63);
        }
    }
    printf("0 %ld\n1 %ld\n", losses, last + 1 - losses);
    free(wins);
    return 0;
}
