// The program's entry point.
#include <stdio.h>

int main(void) {
    return puts("grundy " GRUNDY_VERSION_TEXT) < 0;
}
