// The lines, blocks and variables of the function that is being written.
#include <string.h>

#include "codegen/words/words.h"

// Intervals are asked for at every level of a tree, so each looks at only this many nodes.
enum { VISITS_PER_INTERVAL = 64, VISITS_PER_TABLE = 1024 };

static void free_inner_names(Translator *translator) {
    int64_t kept = 0;
    for (int64_t i = 0; i < translator->names.count; i++) {
        if (translator->names.items[i].depth <= translator->depth) {
            translator->names.items[kept++] = translator->names.items[i];
        }
    }
    translator->names.count = kept;
}

static void add_line(Translator *translator, const char *text) {
    size_t length = strlen(text);
    if (text[0] == '}') {
        translator->depth--;
        free_inner_names(translator);
    }
    (void)VECTOR_PUSH(translator->task, &translator->lines,
                      (Line){text, translator->depth - translator->function_depth, NULL});
    translator->depth += length > 0 && text[length - 1] == (translator->dialect.python ? ':' : '{');
}

void translator_line(Translator *translator, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(translator, format_list(translator, format, arguments));
    va_end(arguments);
}

Operand declare_operand(Translator *translator, const char *type, const char *wanted,
                        const char *value) {
    const char *name = translator_local_name(translator, wanted);
    if (!translator->dialect.hosted) {
        (void)VECTOR_PUSH(translator->task, &translator->pending,
                          (Pending){.line = translator->lines.count, .name = name});
    }
    translator_statement(translator, "%s = %s", declarator(translator, type, name), value);
    return (Operand){.text = name, .interval = ANY_INTERVAL};
}

void translator_open_loop(Translator *translator, const char *header) {
    Pending loop = {.line = translator->lines.count, .allocations = translator->allocations};
    const char *mark = NULL;
    if (!translator->keeps_memory && !translator->keeps_all) {
        mark = translator_local_name(translator, "mark");
        translator_line(translator, "Mark %s = memory_mark();", mark);
    }
    translator_line(translator, "%s {", header);
    if (mark) {
        loop.release = translator->lines.count;
        translator_line(translator, "release_to(%s);", mark);
        (void)VECTOR_PUSH(translator->task, &translator->pending, loop);
    }
}

void translator_trust(Translator *translator, const Needless *needless) {
    translator->needless = needless;
}

void translator_prepay(Translator *translator, bool is_prepaid) {
    translator->is_prepaid = is_prepaid;
}

void translator_keep_lists(Translator *translator, bool keeps) {
    translator->keeps_all = keeps;
}

void translator_note_allocation(Translator *translator) {
    translator->allocations++;
}

static bool is_mentioned_after(const Translator *translator, int64_t line, const char *name) {
    for (int64_t i = line + 1; i < translator->lines.count; i++) {
        const char *text = translator->lines.items[i].text;
        if (text && mentions(text, name)) {
            return true;
        }
    }
    return false;
}

static void settle(Translator *translator, Pending pending) {
    Line *lines = translator->lines.items;
    if (pending.name && !is_mentioned_after(translator, pending.line, pending.name)) {
        lines[pending.line].text = NULL;
    } else if (!pending.name && pending.allocations == translator->allocations) {
        lines[pending.line].text = lines[pending.release].text = NULL;
    }
}

Scope translator_open(Translator *translator) {
    return (Scope){.line_count = translator->lines.count,
                   .binding_count = translator->bindings.count,
                   .name_count = translator->names.count,
                   .pending_count = translator->pending.count,
                   .depth = translator->depth,
                   .function_depth = translator->function_depth};
}

void translator_close(Translator *translator, Scope scope) {
    while (translator->pending.count > scope.pending_count && !task_failed(translator->task)) {
        settle(translator, translator->pending.items[--translator->pending.count]);
    }
    while (translator->depth > scope.depth) {
        add_line(translator, "}");
    }
    if (!task_failed(translator->task)) {
        translator->analyser.known.count -= translator->bindings.count - scope.binding_count;
    }
    translator->bindings.count = scope.binding_count;
}

// The body lies two levels down, below the names that wait for a block of the outer function.
Scope translator_begin_function(Translator *translator) {
    Scope scope = translator_open(translator);
    translator->function_depth = translator->depth + 1;
    translator->depth += 2;
    return scope;
}

// Python has no line that closes a block.
static const char *joined_lines(Translator *translator, int64_t first, int outdent) {
    Text text = {.task = translator->task};
    for (int64_t i = first; i < translator->lines.count; i++) {
        Line line = translator->lines.items[i];
        if (line.text && !line.purpose && !(translator->dialect.python && line.text[0] == '}')) {
            text_format(&text, "%*s%s\n", line.text[0] ? 4 * (line.depth - outdent) : 0, "",
                        line.text);
        }
    }
    return finish_text(translator, &text);
}

// The condition of a line that opens an `if`, where it can stand beside `&&`. Otherwise NULL.
static const char *joinable_condition(Translator *translator, const char *line) {
    bool python = translator->dialect.python;
    int start = python ? 3 : 4;
    int end = python ? 1 : 3;
    int length = (int)strlen(line) - start - end;
    if (length <= 0 || strncmp(line, "if (", start) != 0 ||
        strcmp(line + start + length, python ? ":" : ") {") != 0) {
        return NULL;
    }
    const char *condition = translator_format(translator, "%.*s", length, line + start);
    bool is_loose =
        strstr(condition, python ? " or " : "||") || strstr(condition, python ? " if " : "?");
    return is_loose ? NULL : condition;
}

static int64_t next_line(const Translator *translator, int64_t line) {
    do {
        line++;
    } while (line < translator->lines.count && !translator->lines.items[line].text);
    return line;
}

// Joins an `if` with the one that is all of its block.
static void join_ifs(Translator *translator, int64_t outer) {
    Line *lines = translator->lines.items;
    int64_t count = translator->lines.count;
    int64_t inner = next_line(translator, outer);
    const char *first = inner < count ? joinable_condition(translator, lines[outer].text) : NULL;
    const char *second = first ? joinable_condition(translator, lines[inner].text) : NULL;
    int64_t end = next_line(translator, inner);
    while (second && end < count && lines[end].depth > lines[inner].depth) {
        end = next_line(translator, end);
    }
    int64_t last = next_line(translator, end);
    if (!second || last >= count || strcmp(lines[end].text, "}") != 0 ||
        strcmp(lines[last].text, "}") != 0) {
        return;
    }
    for (int64_t i = inner; i < end; i++) {
        lines[i].depth--;
    }
    lines[inner].text = lines[end].text = NULL;
    lines[outer].text =
        translator_format(translator, translator->dialect.python ? "if %s:" : "if (%s) {",
                          translate_both(translator, first, second));
}

const char *take_body(Translator *translator, Scope scope, int outdent) {
    Scope body = scope;
    body.depth += 2;
    translator_close(translator, body);
    for (int64_t i = translator->lines.count - 1; i >= scope.line_count; i--) {
        const char *purpose = translator->lines.items[i].purpose;
        if (purpose && translator_reaches(translator, joined_lines(translator, scope.line_count, 0),
                                          purpose)) {
            translator->lines.items[i].purpose = NULL;
        }
    }
    for (int64_t i = translator->lines.count - 1;
         i >= scope.line_count && !translator->dialect.hosted; i--) {
        if (translator->lines.items[i].text) {
            join_ifs(translator, i);
        }
    }
    const char *text = joined_lines(translator, scope.line_count, outdent);
    translator->lines.count = scope.line_count;
    translator->names.count = scope.name_count;
    translator->depth = scope.depth;
    translator->function_depth = scope.function_depth;
    return text;
}

void translator_end_function(Translator *translator, Scope scope, const char *name,
                             const char *signature, ...) {
    va_list arguments;
    va_start(arguments, signature);
    const char *head = format_list(translator, signature, arguments);
    va_end(arguments);
    const char *body = take_body(translator, scope, 0);
    translator_define(translator, name,
                      translator_format(translator,
                                        translator->dialect.python ? "%s:\n%s" : "%s {\n%s}\n",
                                        head, body));
}

void translator_bind(Translator *translator, const Variable *variable, Operand operand) {
    (void)VECTOR_PUSH(translator->task, &translator->bindings, (Binding){variable, operand});
    analyser_bind(&translator->analyser, variable, operand.interval);
}

// What has no value is in code that never runs, and any interval will do there.
static Interval usable(const Translator *translator, Interval interval, const Type *type) {
    if (type_is_sequence(type)) {
        return interval;
    }
    interval = interval_meet(interval, translator->analyser.integers);
    return interval_is_empty(interval) ? interval_point(0) : interval;
}

Interval interval_of(Translator *translator, const Node *node) {
    bool is_table = node->kind == NODE_HELPER && node->count == 0;
    translator->analyser.visits_left = is_table ? VISITS_PER_TABLE : VISITS_PER_INTERVAL;
    return usable(translator, bounds_of(&translator->analyser, node), node->type);
}

Interval interval_of_items(Translator *translator, const Node *sequence) {
    const Type *type = sequence->type;
    return usable(translator, interval_of_item(interval_of(translator, sequence), type),
                  type == &type_string ? type : stored_type(type));
}

static Interval interval_of_domain(Translator *translator, const Declaration *declaration) {
    translator->analyser.visits_left = VISITS_PER_INTERVAL;
    return usable(translator, bounds_of_domain(&translator->analyser, declaration),
                  declaration->variable.type);
}

const Binding *find_binding(const Translator *translator, const Variable *variable) {
    for (int64_t i = translator->bindings.count - 1; i >= 0; i--) {
        if (translator->bindings.items[i].variable == variable) {
            return &translator->bindings.items[i];
        }
    }
    return NULL;
}

Operand translator_operand(Translator *translator, const Variable *variable) {
    const Binding *binding = find_binding(translator, variable);
    if (binding) {
        return binding->operand;
    }
    if (variable->kind != VARIABLE_PARAMETER) {
        task_record(translator->task, FAILURE_LIMIT, NOWHERE, "%s has no value in generated code",
                    variable->name);
        return (Operand){.text = "", .interval = ANY_INTERVAL};
    }
    Interval range = translator->analyser.known.items[variable->slot].range;
    bool is_known =
        translator->dialect.machine && type_is_number(variable->type) && range.low == range.high;
    return (Operand){.text = is_known ? translate_integer(translator, range.low)
                                      : translator->parameters[variable->slot],
                     .interval = range};
}

static const char *bind_state(Translator *translator, bool in_domain) {
    const Game *game = translator->game;
    Text text = {.task = translator->task};
    for (int i = 0; i < game->state_count; i++) {
        const Variable *variable = &game->state[i].variable;
        Operand operand = {.text = translator_local_name(translator, variable->name),
                           .interval = in_domain ? interval_of_domain(translator, &game->state[i])
                                                 : ANY_INTERVAL,
                           .packed = translator_state_packed(translator, i)};
        if (operand.packed) {
            operand.interval = word_interval(translator, operand.interval);
            operand.is_whole = true;
        }
        translator_bind(translator, variable, operand);
        text_format(&text, "%s%s", i > 0 ? ", " : "",
                    operand_declarator(translator, operand, variable->type));
    }
    Operand turn = {.text = "0", .interval = interval_between(0, game->partizan)};
    if (game->partizan) {
        turn.text = translator_local_name(translator, "turn");
        text_format(&text, ", %s", translate_declarator(translator, &type_integer, turn.text));
    }
    translator_bind(translator, game->turn, turn);
    return finish_text(translator, &text);
}

// What `canon` gives need not be in the domain.
const char *translator_bind_state(Translator *translator) {
    return bind_state(translator, !translator->game->canon);
}

const char *translator_bind_asked_state(Translator *translator) {
    return bind_state(translator, true);
}
