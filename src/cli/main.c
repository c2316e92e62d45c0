// The program's entry point.
#include "cli/invocation.h"

int main(int count, char **arguments) {
    return invocation_run(count > 0 ? count - 1 : 0, (const char *const *)arguments + 1);
}
