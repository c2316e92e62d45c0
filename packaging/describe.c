// describe TEMPLATE OUTPUT: copies a template, filling in each @MARKER@ from the program's tables
// of commands and flags. The build makes the manual page and the completions with it.
#include <string.h>

#include "base/file.h"
#include "cli/help.h"

enum { LONGEST_TEMPLATE = 1 << 20 };

// Appends a string with a backslash before each of the special characters.
static void append_escaped(Text *text, const char *string, const char *special) {
    for (; *string; string++) {
        text_format(text, "%s%c", strchr(special, *string) ? "\\" : "", *string);
    }
}

static void append_choices(Text *text, const Flag *flag) {
    for (const char *byte = flag->value; *byte; byte++) {
        text_append_bytes(text, *byte == '|' ? " " : byte, 1);
    }
}

static bool takes_path(const Flag *flag) {
    return flag->value && (strcmp(flag->value, "FILE") == 0 || strcmp(flag->value, "DIR") == 0);
}

// Appends the flag's spellings, such as "-q" and "--quiet", each between `before` and `after`.
static void append_spellings(Text *text, const Flag *flag, const char *before, const char *after) {
    if (flag->letter) {
        text_format(text, "%s-%s%s", before, flag->letter, after);
    }
    if (flag->name) {
        text_format(text, "%s--%s%s", before, flag->name, after);
    }
}

static void append_manual_prose(Text *text, const char *prose) {
    for (; *prose; prose++) {
        if (*prose == '`') {
            text_append(text, "*");
        } else if (*prose == '\n') {
            text_append(text, "\n\n");
        } else {
            append_escaped(text, (char[]){*prose, '\0'}, "\\*_");
        }
    }
}

static void append_manual_flags(Text *text, FlagSet flags) {
    Text usage = {.task = text->task};
    for (int kind = 0; kind < NUMBER_OF_FLAGS; kind++) {
        if (flags & TAKES(kind)) {
            text_truncate(&usage, 0);
            help_append_flag_usage(&usage, &all_flags[kind]);
            text_format(text, "*%s*\n\t", text_string(&usage));
            append_manual_prose(text, all_flags[kind].help);
            text_append(text, "\n\n");
        }
    }
    text_free(&usage);
}

static void manual_commands(Text *text) {
    for (const Command *const *each = all_commands; *each; each++) {
        const Command *command = *each;
        text_format(text, "## %s %s\n\n", command->name, command->usage);
        append_manual_prose(text, command->details);
        text_append(text, "\n\n");
        append_manual_flags(text, command->flags & ~GAME_FLAGS);
        text_append(text, "```\n");
        append_escaped(text, command->examples, "\\");
        text_append(text, "```\n\n");
    }
}

static void manual_flags(Text *text) {
    append_manual_flags(text, GAME_FLAGS | COMMON_FLAGS);
}

static void command_names(Text *text) {
    for (const Command *const *command = all_commands; *command; command++) {
        text_format(text, "%s%s", command == all_commands ? "" : " ", (*command)->name);
    }
}

static void bash_commands(Text *text) {
    for (const Command *const *command = all_commands; *command; command++) {
        text_format(text, "        %s) takes_game=%s flags='", (*command)->name,
                    command_takes_game(*command) ? "true" : "false");
        for (int kind = 0; kind < NUMBER_OF_FLAGS; kind++) {
            if (((*command)->flags | COMMON_FLAGS) & TAKES(kind)) {
                append_spellings(text, &all_flags[kind], " ", "");
            }
        }
        text_append(text, "' ;;\n");
    }
}

static void bash_values(Text *text) {
    for (int kind = 0; kind < NUMBER_OF_FLAGS; kind++) {
        const Flag *flag = &all_flags[kind];
        if (!flag->value) {
            continue;
        }
        text_append(text, "        ");
        append_spellings(text, flag, "", "|");
        text_truncate(text, text->length - 1);
        text_format(text, ") values='%s", takes_path(flag) ? "<file>" : "");
        if (flag_has_choices(flag)) {
            append_choices(text, flag);
        }
        text_append(text, "' ;;\n");
    }
}

static void zsh_commands(Text *text) {
    for (const Command *const *command = all_commands; *command; command++) {
        text_format(text, "        \"%s:", (*command)->name);
        append_escaped(text, (*command)->summary, "\\\"$`");
        text_append(text, "\"\n");
    }
}

static void append_zsh_flag(Text *text, const Flag *flag) {
    Text rest = {.task = text->task};
    text_append(&rest, flag->value && flag->name ? "=[" : "[");
    append_escaped(&rest, flag->help, "\\\"$`[]");
    text_append(&rest, "]");
    if (flag_has_choices(flag)) {
        text_append(&rest, ":choice:(");
        append_choices(&rest, flag);
        text_append(&rest, ")");
    } else if (flag->value) {
        text_format(&rest, ":%s:%s", flag->value, takes_path(flag) ? "_files" : " ");
    }
    text_append(&rest, "\"\n");
    append_spellings(text, flag, "            \"", text_string(&rest));
    text_free(&rest);
}

static void zsh_arguments(Text *text) {
    for (const Command *const *command = all_commands; *command; command++) {
        text_format(text, "        %s) specifications=(\n", (*command)->name);
        for (int kind = 0; kind < NUMBER_OF_FLAGS; kind++) {
            if (((*command)->flags | COMMON_FLAGS) & TAKES(kind)) {
                append_zsh_flag(text, &all_flags[kind]);
            }
        }
        text_format(text, "            %s'*:operand:_files'\n        ) ;;\n",
                    command_takes_game(*command) ? "'1:game:_grundy_games' " : "");
    }
}

static const struct {
    const char *marker;
    void (*fill)(Text *text);
} markers[] = {
    {"@MANUAL_COMMANDS@\n", manual_commands}, {"@MANUAL_FLAGS@\n", manual_flags},
    {"@COMMAND_NAMES@", command_names},       {"@BASH_COMMANDS@\n", bash_commands},
    {"@BASH_VALUES@\n", bash_values},         {"@ZSH_COMMANDS@\n", zsh_commands},
    {"@ZSH_ARGUMENTS@\n", zsh_arguments},
};

// Appends what the start of a template stands for, and returns how many bytes that used.
static size_t expand(Text *text, const char *source) {
    for (int i = 0; i < COUNT_OF(markers); i++) {
        size_t length = strlen(markers[i].marker);
        if (strncmp(source, markers[i].marker, length) == 0) {
            markers[i].fill(text);
            return length;
        }
    }
    text_append_bytes(text, source, 1);
    return 1;
}

int main(int count, char **arguments) {
    Task task;
    task_init(&task);
    Text source = {.task = &task};
    Text result = {.task = &task};
    if (count != 3) {
        task_record(&task, FAILURE_INVALID, NOWHERE, "usage: describe TEMPLATE OUTPUT");
    } else if (file_read_all(arguments[1], LONGEST_TEMPLATE, &source)) {
        for (size_t used = 0; used < source.length;) {
            used += expand(&result, source.bytes + used);
        }
    }
    if (task_failed(&task) || !file_write_all(&task, arguments[2], result.bytes, result.length)) {
        fprintf(stderr, "describe: %s\n", task.error.message);
    }
    text_free(&source);
    text_free(&result);
    return task_failed(&task);
}
