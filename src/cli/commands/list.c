// grundy list: the built-in games.
#include "base/numbers.h"
#include "cli/invocation.h"

static void describe_games(const Invocation *invocation, const json_t *report, Text *text) {
    const json_t *games = json_object_get(report, "games");
    int64_t width = 0;
    for (size_t i = 0; i < json_array_size(games); i++) {
        width = larger(width, string_width(report_string(json_array_get(games, i), "name")));
    }
    for (size_t i = 0; i < json_array_size(games); i++) {
        const char *name = report_string(json_array_get(games, i), "name");
        const char *description = report_string(json_array_get(games, i), "description");
        terminal_append(&invocation->output, text, STYLE_ACCENT, name);
        text_format(text, "%*s%s\n", (int)(width + 2 - string_width(name)), "",
                    description ? description : "");
    }
}

static int run_list(Invocation *invocation) {
    return invocation_show(invocation, grundy_list(invocation->handle), describe_games);
}

const Command list_command = {
    .name = "list",
    .usage = "",
    .summary = "name the built-in games",
    .details = "Names the built-in games and problems, each with a line on what it is.",
    .examples = "grundy list\n"
                "grundy list | grep -i stone\n",
    .run = run_list,
};
