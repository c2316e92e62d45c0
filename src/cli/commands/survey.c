// grundy survey: the periods of a family of games.
#include "cli/invocation.h"

static int run_survey(Invocation *invocation) {
    const char *family = invocation_joined_operands(invocation);
    if (!family) {
        return GRUNDY_INVALID;
    }
    return invocation_show_error(
        invocation, grundy_survey(invocation->handle, family, invocation_write, invocation));
}

const Command survey_command = {
    .name = "survey",
    .usage = "FAMILY",
    .summary = "find the periods of many games",
    .details = "Writes a line for each game of a family: what pattern --json gives, with \"game\" "
               "added. FAMILY is subsets:1..22 for every subtraction set within that range, "
               "octal:3 for the codes of up to three digits, or a file with a game a line.\n"
               "Lines are whole even if the survey is killed, and their order does not depend on "
               "--threads. --up-to and --time-limit hold for each game. Without --up-to, a game "
               "that is not one of the subsets is computed up to heap 100,000.",
    .examples = "grundy survey subsets:1..12 --of outcome\n"
                "# The second of eight parts, for one of eight machines.\n"
                "grundy survey octal:3 --of grundy --up-to 1e4 --shard 2/8\n",
    .flags = TAKES(FLAG_MISERE) | TAKES(FLAG_OF) | TAKES(FLAG_UP_TO) | TAKES(FLAG_SHARD),
    .least_operands = 1,
    .most_operands = 1,
    .run = run_survey,
};
