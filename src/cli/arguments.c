#include "cli/arguments.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/spelling.h"
#include "base/text.h"
#include "cli/manual.h"

typedef struct {
    Task *task;
    Arena *arena;
    const char *const *next;
    const char *const *end;
    Arguments *arguments;
} Reader;

static const char *without_dashes(const char *word) {
    return word + (word[0] == '-') + (word[0] == '-' && word[1] == '-');
}

// To testlib, -appes is an operand: it counts only after the report file.
static bool is_flag(const char *word) {
    return word[0] == '-' && isalpha((unsigned char)*without_dashes(word)) &&
           strcasecmp(word, "-appes") != 0;
}

static bool is_spelled(const char *typed, size_t length, const char *name) {
    return name && strlen(name) == length && strncmp(typed, name, length) == 0;
}

// The flag that a word names before any `=`, or -1.
static int find_flag(const char *word) {
    const char *name = without_dashes(word);
    size_t length = strcspn(name, "=");
    for (int kind = 0; kind < NUMBER_OF_FLAGS; kind++) {
        const Flag *flag = &all_flags[kind];
        if (is_spelled(name, length, name - word == 2 ? flag->name : flag->letter)) {
            return kind;
        }
    }
    return -1;
}

static bool unknown_flag(Reader *reader, const char *word) {
    const char *typed = arena_copy(reader->arena, word, strcspn(word, "="));
    if (!typed) {
        return false;
    }
    const Command *command = reader->arguments->command;
    FlagSet offered = command ? command->flags | COMMON_FLAGS : ~(FlagSet)0;
    Spelling spelling = {.word = without_dashes(typed)};
    const char *completion = NULL;
    for (int kind = 0; kind < NUMBER_OF_FLAGS; kind++) {
        const char *name = all_flags[kind].name;
        if (name && (offered & TAKES(kind))) {
            spelling_offer(&spelling, name);
            if (!completion && starts_with(name, spelling.word)) {
                completion = name;
            }
        }
    }
    if (spelling.best || completion) {
        return task_invalid(reader->task, NOWHERE, "unknown flag %s; did you mean --%s?", typed,
                            spelling.best ? spelling.best : completion);
    }
    return task_invalid(reader->task, NOWHERE,
                        "unknown flag %s; --help lists the flags, and words after -- are not flags",
                        typed);
}

static bool check_choice(Reader *reader, const Flag *flag, const char *value) {
    Spelling spelling = {.word = value};
    Text list = {.task = reader->task};
    for (const char *choice = flag->value; *choice;) {
        size_t length = strcspn(choice, "|");
        const char *copy = arena_copy(reader->arena, choice, length);
        if (!copy || strcmp(copy, value) == 0) {
            text_free(&list);
            return copy != NULL;
        }
        spelling_offer(&spelling, copy);
        choice += length + (choice[length] == '|');
        text_format(&list, "%s%s", list.length == 0 ? "" : *choice ? ", " : " or ", copy);
    }
    task_record(reader->task, FAILURE_INVALID, NOWHERE, "--%s takes %s, not \"%s\"", flag->name,
                text_string(&list), value);
    if (spelling.best) {
        task_extend_message(reader->task, "; did you mean %s?", spelling.best);
    }
    text_free(&list);
    return false;
}

static bool read_flag(Reader *reader, const char *word) {
    int kind = find_flag(word);
    if (kind < 0) {
        return unknown_flag(reader, word);
    }
    const Flag *flag = &all_flags[kind];
    const char *equals = strchr(word, '=');
    const char **value = &reader->arguments->flags[kind];
    if (!flag->value) {
        *value = "true";
        return !equals || task_invalid(reader->task, NOWHERE, "--%s takes no value", flag->name);
    }
    if (!equals && reader->next == reader->end) {
        return task_invalid(reader->task, NOWHERE, "%s needs a value: %s %s", word, word,
                            flag->value);
    }
    const char *given = equals ? equals + 1 : *reader->next++;
    if (kind == FLAG_RULES && *value) {
        given = arena_format(reader->arena, "%s\n%s", *value, given);
    }
    *value = given;
    return given && (!flag_has_choices(flag) || check_choice(reader, flag, given));
}

static bool read_command(Reader *reader, const char *word) {
    if (strcmp(word, "help") == 0) {
        reader->arguments->flags[FLAG_HELP] = "true";
        return true;
    }
    if (reader->arguments->flags[FLAG_HELP] && manual_find(word)) {
        reader->arguments->page = manual_find(word);
        return true;
    }
    Spelling spelling = {.word = word};
    for (const Command *const *command = all_commands; *command; command++) {
        if (strcmp((*command)->name, word) == 0) {
            reader->arguments->command = *command;
            return true;
        }
        spelling_offer(&spelling, (*command)->name);
    }
    if (spelling.best) {
        return task_invalid(reader->task, NOWHERE, "unknown command %s; did you mean %s?", word,
                            spelling.best);
    }
    return task_invalid(reader->task, NOWHERE,
                        "unknown command %s; a command comes first, as in `grundy solve kayles 7`, "
                        "and `grundy --help` lists them",
                        word);
}

// The length of NAME in NAME=VALUE, or 0 for any other word.
static size_t assigned_name_length(const char *word) {
    size_t length = 0;
    for (; word[length] != '='; length++) {
        unsigned char byte = word[length];
        if (!isalpha(byte) && byte != '_' && byte < 0x80 && !(length > 0 && isdigit(byte))) {
            return 0;
        }
    }
    return length;
}

static int open_brackets(const char *text) {
    int depth = 0;
    for (; *text; text++) {
        depth += (*text == '[') - (*text == ']');
    }
    return depth;
}

// The shell splits an unquoted S=[1, 3, 4] into words, which this joins again.
static bool read_assignment(Reader *reader, const char *word, size_t name_length) {
    Text value = {.task = reader->task};
    text_append(&value, word + name_length + 1);
    int depth = word[name_length + 1] == '[' ? open_brackets(word) : 0;
    while (depth > 0 && reader->next < reader->end && !is_flag(*reader->next)) {
        depth += open_brackets(*reader->next);
        text_format(&value, " %s", *reader->next++);
    }
    Assignment *assignment = &reader->arguments->assignments[reader->arguments->assignment_count++];
    assignment->name = arena_copy(reader->arena, word, name_length);
    assignment->value = text_finish(&value, reader->arena);
    return assignment->name && assignment->value;
}

// Goes on after a failure, so that a later --json and a checker's files still count.
static void read_words(Reader *reader) {
    Arguments *arguments = reader->arguments;
    bool separated = false;
    while (reader->next < reader->end) {
        const char *word = *reader->next++;
        size_t name_length = assigned_name_length(word);
        if (!separated && strcmp(word, "--") == 0) {
            separated = true;
        } else if (!separated && is_flag(word) && !task_failed(reader->task)) {
            read_flag(reader, word);
        } else if (task_failed(reader->task)) {
            if (!separated && find_flag(word) == FLAG_JSON) {
                arguments->flags[FLAG_JSON] = "true";
            } else if (!is_flag(word)) {
                arguments->operands[arguments->operand_count++] = word;
            }
        } else if (!arguments->command) {
            read_command(reader, word);
        } else if (!separated && name_length > 0 && command_takes_game(arguments->command)) {
            read_assignment(reader, word, name_length);
        } else {
            arguments->operands[arguments->operand_count++] = word;
        }
    }
}

static bool check_flags_apply(Task *task, const Arguments *arguments) {
    const Command *command = arguments->command;
    for (int kind = 0; kind < NUMBER_OF_FLAGS; kind++) {
        if (!arguments->flags[kind] || ((command->flags | COMMON_FLAGS) & TAKES(kind))) {
            continue;
        }
        const Flag *flag = &all_flags[kind];
        task_record(task, FAILURE_INVALID, NOWHERE, "%s does not take %s%s", command->name,
                    flag->name ? "--" : "-", flag->name ? flag->name : flag->letter);
        const char *separator = "; it is a flag of ";
        for (const Command *const *other = all_commands; *other; other++) {
            if ((*other)->flags & TAKES(kind)) {
                task_extend_message(task, "%s%s", separator, (*other)->name);
                separator = ", ";
            }
        }
        return false;
    }
    return true;
}

static bool check_operands(Task *task, Arguments *arguments) {
    const Command *command = arguments->command;
    if (command_takes_game(command) && !arguments->flags[FLAG_RULES]) {
        if (arguments->operand_count == 0) {
            return task_invalid(task, NOWHERE,
                                "%s needs a game: a name from `grundy list`, a rule file, or -e "
                                "with the rules",
                                command->name);
        }
        arguments->game = *arguments->operands++;
        arguments->operand_count--;
    }
    bool may_be_named = command->operands_are_state && arguments->assignment_count > 0;
    if (arguments->operand_count < command->least_operands && !may_be_named) {
        return task_invalid(task, NOWHERE, "something is missing; the form is `grundy %s %s`",
                            command->name, command->usage);
    }
    if (arguments->operand_count > command->most_operands) {
        return task_invalid(task, NOWHERE, "unexpected \"%s\"; the form is `grundy %s%s%s`",
                            arguments->operands[command->most_operands], command->name,
                            *command->usage ? " " : "", command->usage);
    }
    return true;
}

bool arguments_parse(Arena *arena, int count, const char *const *words, Arguments *arguments) {
    *arguments = (Arguments){
        .assignments = arena_allocate(arena, count + 1, sizeof *arguments->assignments),
        .operands = arena_allocate(arena, count + 1, sizeof *arguments->operands),
    };
    if (!arguments->assignments || !arguments->operands) {
        return false;
    }
    Task *task = arena->task;
    read_words(&(Reader){task, arena, words, words + count, arguments});
    if (task_failed(task)) {
        return false;
    }
    if (arguments->flags[FLAG_HELP] || arguments->flags[FLAG_VERSION]) {
        return true;
    }
    if (!arguments->command) {
        return task_invalid(task, NOWHERE, "a command is needed; `grundy --help` lists them");
    }
    return check_flags_apply(task, arguments) && check_operands(task, arguments);
}
