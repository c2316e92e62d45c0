// Nim on a judge's input, as a contestant would write it.
#include <stdio.h>

int main(void) {
    int cases = 0;
    if (scanf("%d", &cases) != 1) {
        return 1;
    }
    for (int heaps = 0; cases > 0 && scanf("%d", &heaps) == 1; cases--) {
        long long sum = 0;
        for (long long heap = 0; heaps > 0 && scanf("%lld", &heap) == 1; heaps--) {
            sum ^= heap;
        }
        puts(sum ? "first" : "second");
    }
    return 0;
}
