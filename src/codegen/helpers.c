// What is computed once and remembered: helpers, expressions that use only parameters, and
// conditions that use only a few integers.
#include <string.h>

#include "analysis/recursion.h"
#include "base/effort.h"
#include "codegen/python/python.h"

enum { MOST_KEYS = 3, CACHE_BITS = 16, MOST_MASKS = 1 << 24 };

static bool is_bound_variable(const Node *node, const void *translator) {
    return node->kind == NODE_VARIABLE && find_binding(translator, node->variable);
}

bool is_costly_constant(Translator *translator, const Node *node) {
    bool is_remembered = node->kind == NODE_HELPER && node->count == 0;
    bool repeats = translator->bindings.count > translator->constant_bindings;
    bool builds_list = node->kind == NODE_RANGE ||
                       (node->kind == NODE_LIST && node->count > 0 && !node_lists_integers(node));
    return repeats && !is_remembered && (node_is_costly(node) || builds_list) &&
           !node_any(node, is_bound_variable, translator);
}

static bool is_input(const Node *node, const void *game) {
    return node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_PARAMETER &&
           ((const Game *)game)->parameters[node->variable->slot].origin != ORIGIN_PARAM;
}

// To be called for each value that is kept for an era. The answer to a query depends on whatever
// input the rules use.
static void note_remembered(Translator *translator, const Node *node) {
    const Game *game = translator->game;
    bool rules_use_input = false;
    for (int i = 0; i < game->parameter_count; i++) {
        rules_use_input |=
            game->parameters[i].in_rules && game->parameters[i].origin != ORIGIN_PARAM;
    }
    translator->remembers_input |=
        node_any(node, is_input, game) || (rules_use_input && find_query(node));
}

// Writes the body of a function that computes its value once an era.
static void write_once(Translator *translator, const Node *node, const Type *type,
                       const char *fetched) {
    const char *value = translator_local_name(translator, "kept");
    bool is_for_ever =
        !translator->dialect.hosted && !translator->game->cases && type_is_sequence(type);
    const char *era = is_for_ever ? NULL : translator_local_name(translator, "era");
    translator_line(translator, "static %s %s;", translate_type(type), value);
    if (era) {
        translator_line(translator, "static Int %s;", era);
    }
    translator_line(translator, era ? "if (%s != current_era) {" : "if (!%s) {", era ? era : value);
    const char *computed = fetched ? fetched : translate_value(translator, node, type);
    translator_line(translator, "%s = %s;", value, computed);
    bool lasts = fetched || !type_is_sequence(type) ||
                 (node_calls(node, BUILTIN_GROUPED) &&
                  !type_is_sequence(stored_type(node->children[1]->type)));
    if (!lasts) {
        translator_line(translator, "MAKE_LASTING(%s, %s);", value,
                        translate_shape(translator, type));
    }
    if (era) {
        translator_line(translator, "%s = current_era;", era);
    }
    translator_line(translator, "}");
    translator_line(translator, "return %s;", value);
}

static void note_runs_once(Translator *translator, const char *name) {
    Definition *definition = definition_named(translator, name, strlen(name));
    if (definition) {
        definition->runs_once = true;
    }
}

Code translate_constant(Translator *translator, const Node *node) {
    int64_t allocations = translator->allocations;
    int64_t constant_bindings = translator->constant_bindings;
    bool is_prepaid = translator->is_prepaid;
    translator->is_prepaid = false;
    translator->constant_bindings = translator->bindings.count;
    note_remembered(translator, node);
    Lifted lifted = begin_lifted(translator, "constant", NULL, 0);
    Code call = CALL("%s()", lifted.name);
    if (translator->dialect.python) {
        python_end_helper(translator, lifted.scope, lifted.name, "", node, "@memoised\n");
    } else {
        write_once(translator, node, node->type, NULL);
        call = end_lifted(translator, lifted, node->type);
        note_runs_once(translator, lifted.name);
    }
    translator->constant_bindings = constant_bindings;
    translator->is_prepaid = is_prepaid;
    translator->allocations = allocations;
    return call;
}

static bool reads_sequence(const Node *node, const void *data) {
    (void)data;
    return node_is_costly(node) || node->kind == NODE_SLICE ||
           (node->kind == NODE_CONTAINS && node->children[1]->kind == NODE_VARIABLE);
}

// Finds the few integers that a condition depends on, where it ignores some of the state and so
// comes up again in other positions. Returns how many, or 0.
static int find_cache_keys(Translator *translator, const Node *condition,
                           const char *keys[MOST_KEYS]) {
    int count = 0;
    bool ignores_state = false;
    for (int64_t i = 0; i < translator->bindings.count; i++) {
        const Binding *binding = &translator->bindings.items[i];
        if (!node_uses(condition, binding->variable)) {
            ignores_state |= binding->variable->kind == VARIABLE_STATE;
        } else if (count == MOST_KEYS || !type_is_number(binding->variable->type) ||
                   find_binding(translator, binding->variable) != binding) {
            return 0;
        } else {
            keys[count++] = binding->operand.text;
        }
    }
    return ignores_state ? count : 0;
}

// Each result is stored with its era, in a cell that small keys name directly.
const char *translate_condition(Translator *translator, const Node *condition) {
    const char *keys[MOST_KEYS];
    int count = translator->dialect.hosted && node_any(condition, reads_sequence, NULL)
                    ? find_cache_keys(translator, condition, keys)
                    : 0;
    if (count == 0) {
        return translate_value(translator, condition, &type_boolean);
    }
    note_remembered(translator, condition);
    const char *cache = translator_global_name(translator, "");
    translator_define(
        translator, cache,
        translator_format(translator, "static unsigned %s[1 << %d];\n", cache, CACHE_BITS));
    int bits = CACHE_BITS / count;
    const char *all = "0";
    const char *index = "0LL";
    for (int i = 0; i < count; i++) {
        all = translator_format(translator, "%s | %s", all, keys[i]);
        index = translator_format(translator, "(%s * %dULL + %s)", index, 1 << bits, keys[i]);
    }
    const char *cell =
        translator_format(translator, "(%s) >> %d ? 0 : %s + %s", all, bits, cache, index);
    int64_t allocations = translator->allocations;
    Lifted lifted = begin_lifted(translator, "", &condition, 1);
    translator_line(translator, "Mark mark = memory_mark();");
    translator_line(translator, "Int holds = %s;",
                    translate_value(translator, condition, &type_boolean));
    translator_line(translator, "release_to(mark);");
    translator_line(translator, "return holds;");
    const char *call = end_lifted(translator, lifted, &type_boolean).text;
    translator->allocations = allocations;
    return translator_format(translator, "CACHED(%s, %s)", cell, call);
}

static const char *helper_name(Translator *translator, const Helper *helper) {
    Task *task = translator->task;
    while (translator->helper_names.count <= helper->index) {
        if (!VECTOR_PUSH(task, &translator->helper_names, NULL)) {
            return "";
        }
    }
    const char **name = &translator->helper_names.items[helper->index];
    if (!*name) {
        *name = translator_global_name(translator, helper->name);
        (void)VECTOR_PUSH(task, &translator->helpers_to_write, helper);
    }
    return *name;
}

void translator_hold_helpers(Translator *translator, const HeldHelper *held, int count) {
    translator->held = held;
    translator->held_count = count;
}

Code translate_helper_call(Translator *translator, const Node *node) {
    const Helper *helper = node->helper;
    for (int i = 0; i < translator->held_count; i++) {
        if (translator->held[i].helper == helper) {
            return (Code){translator->held[i].name, BINDS_PRIMARY};
        }
    }
    Text call = {.task = translator->task};
    text_format(&call, "%s(", helper_name(translator, helper));
    for (int i = 0; i < node->count; i++) {
        text_format(&call, "%s%s", i > 0 ? ", " : "",
                    translate_value(translator, node->children[i], helper->arguments[i].type));
    }
    text_append(&call, ")");
    translator->allocations += node->count > 0;
    return (Code){finish_text(translator, &call), BINDS_PRIMARY};
}

// One argument is its own key, and several make a tuple.
static const char *declare_key(Translator *translator, const Helper *helper, const char **shape) {
    int count = helper->argument_count;
    const char **items = arena_allocate(&translator->arena, count, sizeof *items);
    const Type **types = arena_allocate(&translator->arena, count, sizeof *types);
    if (!items || !types) {
        return "";
    }
    for (int i = 0; i < count; i++) {
        types[i] = helper->arguments[i].type;
        items[i] = boxed_operand(translator, translator_operand(translator, &helper->arguments[i]),
                                 types[i]);
    }
    Type tuple = {.kind = TYPE_TUPLE, .count = count, .items = types};
    *shape = translate_shape(translator, count == 1 ? types[0] : &tuple);
    const char *key =
        count == 1 ? items[0]
                   : boxed_text(translator, list_of_texts(translator, items, count, false), &tuple);
    return declare_operand(translator, "Value", "key", key).text;
}

// A helper's first integer is likely to be a vertex, a place in the input, or a number up to one
// that was read. Those get an array, whose length this returns.
static int declare_memo(Translator *translator, const Helper *helper, const char *memo) {
    enum { FEWEST_NUMBERS = 1 << 10, MOST_NUMBERS = 1 << 21 };
    if (!type_is_number(helper->arguments[0].type)) {
        translator_line(translator, "static Memo %s;", memo);
        return 0;
    }
    End count = FEWEST_NUMBERS;
    for (int i = 0; i < translator->game->parameter_count; i++) {
        Interval range = translator->analyser.known.items[i].range;
        End most = type_is_sequence(translator->game->parameters[i].variable.type)
                       ? range.lengths[0]
                       : range.high;
        count = most < MOST_NUMBERS ? end_max(count, most + 2) : count;
    }
    const char *array = translator_local_name(translator, "by_number");
    translator_line(translator, "static Known %s[%d];", array, (int)count);
    translator_line(translator, "static Memo %s = {%s, %d, 0, 0, 0, 0};", memo, array, (int)count);
    return (int)count;
}

// The value of a helper's body, as a `Value` that can be remembered.
static const char *lasting_result(Translator *translator, const Helper *helper) {
    const char *result = boxed_text(
        translator, translate_value(translator, helper->body, helper->type), helper->type);
    return type_is_sequence(helper->type)
               ? translator_format(translator, "lasting_copy(%s, %s)",
                                   translate_shape(translator, helper->type), result)
               : result;
}

static bool takes_bits_of(const Node *node, const void *variable) {
    return (node_applies(node, OPERATION_BIT_AND) || node_applies(node, OPERATION_SHIFT_RIGHT)) &&
           (node_uses(node->children[0], variable) ||
            node_is_variable(node->children[1], variable));
}

// For a helper that gives a number for a mask, how many masks the state can be. Otherwise 0.
static int64_t count_masks(Translator *translator, const Helper *helper) {
    const Game *game = translator->game;
    End count = 0;
    if (helper->argument_count != 1 || helper->recursive || helper->asks_solver ||
        helper->arguments[0].type != &type_integer || !type_is_number(helper->type) ||
        !node_any(helper->body, takes_bits_of, &helper->arguments[0])) {
        return 0;
    }
    for (int i = 0; i < game->state_count; i++) {
        const Node *high = game->state[i].domain.items.high;
        if (high && type_is_number(game->state[i].variable.type) && !node_uses_position(high)) {
            count = end_max(count, end_add(interval_of(translator, high).high, 1));
        }
    }
    return count <= MOST_MASKS ? (int64_t)count : 0;
}

// A cell holds the value with an offset, or 0. Returns false where that might not fit.
static bool write_by_mask(Translator *translator, const Helper *helper) {
    int64_t count = count_masks(translator, helper);
    AnalyserMark mark = analyser_mark(&translator->analyser);
    analyser_bind(&translator->analyser, &helper->arguments[0], interval_between(0, count - 1));
    analyser_refresh(&translator->analyser);
    Interval values = count > 0 ? bounds_of(&translator->analyser, helper->body) : ANY_INTERVAL;
    analyser_release(&translator->analyser, mark);
    if (interval_is_empty(values) || interval_magnitude(values) >= FITS_64_BITS / 4) {
        return false;
    }
    const char *mask = translator_operand(translator, &helper->arguments[0]).text;
    const char *cells = translator_local_name(translator, "known");
    const char *era = translator_local_name(translator, "era");
    const char *used = translator_local_name(translator, "used");
    const char *offset = translate_integer(translator, 1 - values.low);
    const char *inside =
        translator_format(translator, "%s >= 0 && %s < %d", mask, mask, (int)count);
    End spread = interval_count(values);
    translator_line(translator, "static %s %s[%d];",
                    spread <= INT16_MAX   ? "short"
                    : spread <= INT32_MAX ? "int"
                                          : "Int",
                    cells, (int)count);
    translator_line(translator, "static Int %s, %s;", era, used);
    translator_statement_if(translator,
                            translator_format(translator, "%s && %s == current_era && %s[%s]",
                                              inside, era, cells, mask),
                            "return (Int)%s[%s] - %s", cells, mask, offset);
    const char *value =
        translator_variable(translator, &type_integer, "result",
                            translate_value(translator, helper->body, helper->type));
    translator_line(translator, "while (%s != current_era && %s > 0) %s[--%s] = 0;", era, used,
                    cells, used);
    translator_line(translator, "%s = current_era;", era);
    translator_statement_if(translator, inside, "%s[%s] = %s + %s, %s = larger(%s, %s + 1)", cells,
                            mask, value, offset, used, used, mask);
    translator_statement(translator, "return %s", value);
    return true;
}

static void write_memoised(Translator *translator, const Helper *helper) {
    const char *memo = translator_local_name(translator, "memo");
    const char *known = translator_local_name(translator, "known");
    const char *member = translate_member(helper->type);
    const char *shape = "";
    int numbers = declare_memo(translator, helper, memo);
    if (helper_is_quick(helper)) { // so it is not worth a hash table
        translator_line(translator, "if (%s >= %d) {",
                        translator_operand(translator, &helper->arguments[0]).text, numbers);
        translator_line(translator, "return %s;",
                        translate_value(translator, helper->body, helper->type));
        translator_line(translator, "}");
    }
    const char *key = declare_key(translator, helper, &shape);
    translator_line(translator, "const Value *%s = recall(&%s, %s, %s);", known, memo, shape, key);
    translator_line(translator, "if (%s) {", known);
    translator_line(translator, "return %s->%s;", known, member);
    translator_line(translator, "}");
    const char *result = lasting_result(translator, helper);
    translator_line(translator, "return remember(&%s, %s, %s, %s).%s;", memo, shape, key, result,
                    member);
}

// Defines the body as a function of the key, which `recursive_call` can put off and call again.
static const char *write_resumable_body(Translator *translator, const Helper *helper) {
    const char *name =
        translator_global_name(translator, translator_format(translator, "%s_body", helper->name));
    Scope scope = translator_begin_function(translator);
    const char *key = translator_local_name(translator, "key");
    for (int i = 0; i < helper->argument_count; i++) {
        const Variable *argument = &helper->arguments[i];
        const char *value =
            translate_field(translator, key, i, helper->argument_count, argument->type);
        translator_bind(
            translator, argument,
            declare_operand(translator, translate_type(argument->type), argument->name, value));
    }
    translator_line(translator, "return %s;", lasting_result(translator, helper));
    translator_end_function(translator, scope, name, "static Value %s(Value %s)", name, key);
    return name;
}

static void write_recursive(Translator *translator, const Helper *helper, const char *body) {
    const char *memo = translator_local_name(translator, "memo");
    const char *shape = "";
    declare_memo(translator, helper, memo);
    const char *key = declare_key(translator, helper, &shape);
    translator_line(translator, "return recursive_call(&%s, %s, %s, %s).%s;", memo, shape, body,
                    key, translate_member(helper->type));
}

// A judge's stack is small, so deep recursion is broken off and resumed. That must not happen in
// the middle of a query, as it could where the rules call a recursive helper too.
static bool is_resumable(const Translator *translator, const Helper *helper) {
    const Game *game = translator->game;
    bool is = !translator->dialect.hosted && !translator->dialect.python && helper->recursive &&
              helper->argument_count > 0 && !helper_is_quick(helper);
    for (int64_t i = 0; is && helper->asks_solver && i < game->helpers.count; i++) {
        is = !game->helpers.items[i]->recursive || !game->helpers.items[i]->in_rules;
    }
    return is;
}

// Hosted code asks the interpreter for a helper without arguments, unless that would take longer
// than compiling it. It makes its own hash tables, since it has its own hash function. Returns NULL
// where it does not ask.
static const char *fetched_value(Translator *translator, const Helper *helper) {
    if (!translator->dialect.hosted || helper->asks_solver ||
        node_calls(helper->body, BUILTIN_HASH_PLACES)) {
        return NULL;
    }
    Usage usage;
    usage_open(&usage, translator->task);
    translator->analyser.usage = &usage;
    analyser_refresh(&translator->analyser);
    bounds_of(&translator->analyser, helper->body);
    translator->analyser.usage = NULL;
    // A fold takes many instructions for each pass, and adds little to the compiler's work.
    enum { FOLD_PARTS = 16 };
    int parts = node_has_call(helper->body, BUILTIN_FOLD) ? FOLD_PARTS : 1;
    bool is_quick =
        !usage.recursive && (usage.steps + usage.table_steps) * parts <= STEPS_WORTH_COMPILING;
    usage_close(&usage);
    translator->remembers_input |= is_quick && node_has(helper->body, NODE_HELPER);
    return is_quick ? translator_format(translator, "fetch_helper(%d).%s", helper->index,
                                        translate_member(helper->type))
                    : NULL;
}

static void write_helper(Translator *translator, const Helper *helper) {
    const char *name = translator->helper_names.items[helper->index];
    const char *body = is_resumable(translator, helper) && !is_chain(helper)
                           ? write_resumable_body(translator, helper)
                           : NULL;
    Scope scope = translator_begin_function(translator);
    Text parameters = {.task = translator->task};
    for (int i = 0; i < helper->argument_count; i++) {
        const Variable *argument = &helper->arguments[i];
        Operand operand = {.text = translator_local_name(translator, argument->name),
                           .interval = ANY_INTERVAL};
        translator_bind(translator, argument, operand);
        text_format(&parameters, "%s%s", i > 0 ? ", " : "",
                    translate_declarator(translator, argument->type, operand.text));
    }
    note_remembered(translator, helper->body);
    if (translator->dialect.python) {
        python_end_helper(translator, scope, name, finish_text(translator, &parameters),
                          helper->body,
                          helper->recursive     ? "@recursive\n"
                          : helper->is_memoised ? "@memoised\n"
                                                : "");
        return;
    }
    const char *signature =
        translator_format(translator, "static %s %s(%s)", translate_type(helper->type), name,
                          parameters.length > 0 ? text_string(&parameters) : "void");
    text_free(&parameters);
    if (translator->dialect.hosted && helper->is_memoised) {
        translator_line(translator, "REQUIRE_STACK();");
    }
    if (helper->argument_count == 0) {
        write_once(translator, helper->body, helper->type, fetched_value(translator, helper));
    } else if (is_chain(helper)) {
        write_chain(translator, helper);
    } else if (body) {
        write_recursive(translator, helper, body);
    } else if (helper->is_memoised && !(helper->argument_count > 1 && helper_is_quick(helper))) {
        if (!write_by_mask(translator, helper)) {
            write_memoised(translator, helper);
        }
    } else {
        translator_line(translator, "return %s;",
                        translate_value(translator, helper->body, helper->type));
    }
    translator_declare(translator, name, signature);
    translator_end_function(translator, scope, name, "%s", signature);
    if (helper->argument_count == 0) {
        note_runs_once(translator, name);
    }
}

void write_helpers(Translator *translator) {
    const Needless *needless = translator->needless;
    bool is_prepaid = translator->is_prepaid;
    int64_t constant_bindings = translator->constant_bindings;
    int held_count = translator->held_count;
    translator->held_count = 0;
    bool keeps_all = translator->keeps_all;
    translator->needless = NULL;
    translator->is_prepaid = translator->keeps_all = false;
    translator->constant_bindings = translator->bindings.count;
    for (int64_t i = 0; i < translator->helpers_to_write.count; i++) {
        write_helper(translator, translator->helpers_to_write.items[i]);
    }
    translator->helpers_to_write.count = 0;
    translator->keeps_all = keeps_all;
    translator->constant_bindings = constant_bindings;
    translator->held_count = held_count;
    translator->needless = needless;
    translator->is_prepaid = is_prepaid;
}
