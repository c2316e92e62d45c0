#include "rules/library.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/spelling.h"
#include "rules/position.h"

// Adds an amount to the list `singles`, or writes a range such as 10..20 to `ranges` after `start`.
static bool add_amount(char *word, const char *start, Text *singles, Text *ranges) {
    Task *task = singles->task;
    char *dots = strstr(word, "..");
    if (dots) {
        *dots = '\0';
    }
    int64_t low = 0;
    int64_t high = 0;
    if (!typed_integer_parse(task, "an amount", word, &low) ||
        !typed_integer_parse(task, "an amount", dots ? dots + 2 : word, &high)) {
        return false;
    }
    if (low < 1 || high < low) {
        return task_invalid(task, NOWHERE,
                            "amounts must be 1 or more, and a range must not be empty");
    }
    if (dots) {
        text_format(ranges, "%s%" PRId64 "..%" PRId64, start, low, high);
    } else {
        text_format(singles, "%s%" PRId64, singles->length > 0 ? ", " : "", low);
    }
    return !singles->failed && !ranges->failed;
}

static bool write_subtraction(const char *list, bool all_but, Text *rules) {
    const char *start = all_but ? " if k not in " : "\nmove n - k for k in ";
    Arena arena = {.task = rules->task};
    Text singles = {.task = rules->task};
    Text ranges = {.task = rules->task};
    char *rest = arena_copy(&arena, list, strlen(list));
    bool done = rest != NULL;
    while (done && rest) {
        done = add_amount(strsep(&rest, ","), start, &singles, &ranges);
    }
    text_format(rules, "# Take %s %s.%s", all_but ? "any amount but" : "one of the amounts", list,
                all_but ? "\nmove n - k for k in 1..n" : "");
    if (singles.length > 0) {
        text_format(rules, "%s[%s]", start, singles.bytes);
    }
    text_format(rules, "%s\n", text_string(&ranges));
    text_free(&singles);
    text_free(&ranges);
    arena_free(&arena);
    return done && !rules->failed;
}

// Bit b of the digit for taking `taken` allows leaving b heaps that are not empty.
static void write_digit(Text *rules, int digit, size_t taken, const char *heap, const char *i) {
    Text text = {.task = rules->task};
    text_format(&text, taken > 0 ? "%s - %zu" : "%s", heap, taken);
    const char *rest = text_string(&text);
    const char *open = taken > 0 ? "(" : "";
    const char *close = taken > 0 ? ")" : "";
    if (digit & 1) {
        text_format(rules, "move 0 if %s == %zu\n", heap, taken);
    }
    if (digit & 2) {
        text_format(rules, "move %s if %s > %zu\n", rest, heap, taken);
    }
    if (digit & 4) {
        text_format(rules, "split [%s, %s - %s] for %s in 1..%s%s%s // 2\n", i, rest, i, i, open,
                    rest, close);
    }
    if (digit & 8) {
        text_format(
            rules,
            "split [%s, j, %s - %s - j] for %s in 1..%s%s%s // 3 for j in %s..(%s - %s) // 2\n", i,
            rest, i, i, open, rest, close, i, rest, i);
    }
    text_free(&text);
}

void library_write_digits(const char *digits, const char *heap, const char *counter, Text *rules) {
    for (size_t i = 0; digits[i]; i++) {
        write_digit(rules, digits[i] - '0', i + 1, heap, counter);
    }
}

static int hexadecimal_digit(char character) {
    int lower = tolower((unsigned char)character);
    return isdigit(lower) ? lower - '0' : isxdigit(lower) ? lower - 'a' + 10 : -1;
}

// The digits after the point, where a name has the form of a code; otherwise NULL.
static const char *code_digits(const char *name) {
    const char *point = name + (name[0] != '.' && hexadecimal_digit(name[0]) >= 0);
    if (point[0] != '.' || point[1] == '\0' || strcmp(point, ".game") == 0) {
        return NULL;
    }
    for (const char *digit = point + 1; *digit; digit++) {
        if (!isalnum((unsigned char)*digit)) {
            return NULL;
        }
    }
    return point + 1;
}

static bool write_code(const char *name, const char *digits, Text *rules) {
    int whole = name[0] == '.' ? 0 : hexadecimal_digit(name[0]);
    if (whole % 4 != 0) {
        return task_invalid(rules->task, NOWHERE,
                            "a code cannot start with %c: a move that takes nothing must split the "
                            "heap, so the digit before the point is 0, 4, 8 or C",
                            name[0]);
    }
    text_format(rules, "# The take-and-break game with the code %s.\n", name);
    size_t start = rules->length;
    write_digit(rules, whole, 0, "n", "i");
    for (size_t i = 0; digits[i]; i++) {
        if (hexadecimal_digit(digits[i]) < 0) {
            return task_invalid(rules->task, NOWHERE,
                                "%c in %.60s is not a digit of an octal or hexadecimal code",
                                digits[i], name);
        }
        write_digit(rules, hexadecimal_digit(digits[i]), i + 1, "n", "i");
    }
    text_append(rules, rules->length == start ? "move n - k for k in 1..0\n" : "");
    return !rules->failed;
}

static bool refuse_name(const char *name, Task *task) {
    Spelling spelling = {.word = name};
    for (const EmbeddedFile *game = embedded_games; game->name; game++) {
        spelling_offer(&spelling, game->name);
    }
    if (spelling.best) {
        return task_invalid(task, NOWHERE, "unknown game %s; did you mean %s?", name,
                            spelling.best);
    }
    return task_invalid(task, NOWHERE, "there is no game or file called %.200s; %s", name,
                        strchr(name, ' ') ? "rules on the command line need -e"
                                          : "`grundy list` shows the library");
}

// Fails where a name lacks only the extension of a file that exists.
static bool require_no_rule_file(const char *name, Task *task) {
    char file[256];
    return snprintf(file, sizeof file, "%s.game", name) >= (int)sizeof file ||
           access(file, F_OK) != 0 ||
           task_invalid(task, NOWHERE, "unknown game %s; did you mean the file %s?", name, file);
}

bool library_rules(const char *name, Text *rules) {
    for (const EmbeddedFile *game = embedded_games; game->name; game++) {
        if (strcmp(game->name, name) == 0) {
            text_append(rules, game->text);
            return !rules->failed;
        }
    }
    bool all_but = starts_with(name, "allbut:");
    if (all_but || starts_with(name, "sub:")) {
        return write_subtraction(strchr(name, ':') + 1, all_but, rules);
    }
    const char *digits = code_digits(name);
    bool is_code = digits && !digits[strspn(digits, "0123456789abcdefABCDEF")];
    if (!is_code && access(name, F_OK) != 0 && !require_no_rule_file(name, rules->task)) {
        return false;
    }
    if (!is_code && (strchr(name, '/') || access(name, F_OK) == 0)) {
        return file_read_all(name, LONGEST_RULES, rules);
    }
    return digits ? write_code(name, digits, rules) : refuse_name(name, rules->task);
}
