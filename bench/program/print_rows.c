// print_rows N: the b-file of sub:1,3,4 up to N, from its known period and with printf.
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    static const int period[] = {0, 1, 0, 1, 2, 3, 2};
    long last = count > 1 ? strtol(arguments[1], NULL, 10) : 0;
    for (long heap = 0; heap <= last; heap++) {
        printf("%ld %d\n", heap, period[heap % 7]);
    }
    return 0;
}
