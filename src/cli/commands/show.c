// grundy show: a game's rules.
#include <stdlib.h>

#include "cli/invocation.h"

static int run_show(Invocation *invocation) {
    char *json = invocation_flag(invocation, FLAG_JSON) ? json_dumps(invocation->game, 0) : NULL;
    const char *rules = report_string(invocation->game, "rules");
    Text text = {.task = &invocation->task};
    if (invocation_flag(invocation, FLAG_JSON) && !json) {
        memory_exhausted(&invocation->task);
    } else if (json || rules) {
        text_append(&text, json ? json : rules);
    } else {
        text_format(&text, "# %s\n# This problem is built in, and has no rule file.",
                    report_string(invocation->game, "description"));
    }
    if (text.length > 0 && text.bytes[text.length - 1] != '\n') {
        text_append(&text, "\n");
    }
    free(json);
    invocation_print(invocation, &text);
    return GRUNDY_DONE;
}

const Command show_command = {
    .name = "show",
    .usage = "GAME",
    .summary = "print a game's rules",
    .details = "Prints a game in the rule language. A short form or an octal code is shown as the "
               "rules that it stands for.",
    .examples = "grundy show 0.77\n"
                "# Start a game of your own from a built-in one.\n"
                "grundy show stone-game-7 > mine.game\n",
    .flags = GAME_FLAGS,
    .run = run_show,
};
