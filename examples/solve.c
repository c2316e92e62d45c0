// Says who wins a position: solve GAME POSITION
#include <stdio.h>

#include <grundy.h>

int main(int count, char **arguments) {
    grundy *solver = count == 3 ? grundy_create() : NULL;
    if (!solver) {
        return GRUNDY_INVALID;
    }
    grundy_status status = grundy_load(solver, arguments[1]);
    if (status == GRUNDY_DONE) {
        status = grundy_solve(solver, arguments[2]);
    }
    const char *error = grundy_field(solver, "error.message");
    puts(error ? error : grundy_field(solver, "outcome"));
    grundy_destroy(solver);
    return (int)status;
}
