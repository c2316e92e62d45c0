// Types calls: of helpers, of queries, and of the builtins in the table below.
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "rules/typing/checker.h"

typedef struct Function Function;

typedef struct {
    Checker *checker;
    const Function *function;
    Place place;
    char role[96];          // what a message calls an argument
    const Node **arguments; // typed, with room for one more
    int count;
    const Node *keyword; // the value of the keyword argument, or NULL
} Call;

struct Function {
    const char *name;
    Builtin builtin;
    int fewest;
    int most;
    const Node *(*check)(Call *call);
    const char *keyword; // the one that it takes, or NULL
    int64_t fallback;    // the value of a second integer that may be left out
};

static const Node *finish_as(Call *call, Builtin builtin, const Type *type) {
    return build_builtin(call->checker, call->place, builtin, type, call->arguments, call->count);
}

static const Node *finish(Call *call, const Type *type) {
    return finish_as(call, call->function->builtin, type);
}

static const Type *list_of(Call *call, const Type *item) {
    return type_list(&call->checker->types, item);
}

static bool argument_is(Call *call, int index, const Type *type) {
    return require_type(call->checker, call->arguments[index], type, call->role) != NULL;
}

static bool integers_from(Call *call, int first) {
    bool all = true;
    for (int i = first; i < call->count; i++) {
        all = all && argument_is(call, i, &type_integer);
    }
    return all;
}

static const Type *items_of(Call *call, int index) {
    return require_items(call->checker, call->arguments[index], call->role);
}

// The type of a selection from the first argument, where the items have that type.
static const Type *like_first(Call *call, const Type *item) {
    return call->arguments[0]->type == &type_string ? item : list_of(call, item);
}

// Fills in a second integer from the keyword or the fallback.
static bool complete_second(Call *call) {
    if (call->count == 1) {
        call->arguments[call->count++] =
            call->keyword ? call->keyword
                          : build_integer(call->checker, call->place, call->function->fallback);
    } else if (call->keyword) {
        return task_invalid(call->checker->task, call->place, "%s is given twice",
                            call->function->keyword);
    }
    return integers_from(call, 1);
}

static const Node *check_number(Call *call) {
    const Type *type = call->function->builtin == BUILTIN_IS_PRIME ? &type_boolean : &type_integer;
    return integers_from(call, 0) ? finish(call, type) : NULL;
}

static const Node *check_number_chain(Call *call) {
    const Node *chain = integers_from(call, 0) ? call->arguments[0] : NULL;
    for (int i = 1; i < call->count; i++) {
        const Node *pair[] = {chain, call->arguments[i]};
        chain = build_builtin(call->checker, call->place, call->function->builtin, &type_integer,
                              pair, 2);
    }
    return chain;
}

static const Node *check_power(Call *call) {
    if (call->count == 3 || !integers_from(call, 0)) {
        return check_number(call);
    }
    return build_operation(call->checker, call->place, OPERATION_POWER, call->arguments[0],
                           call->arguments[1]);
}

static const Node *check_number_list(Call *call) {
    bool typed = (!call->function->keyword || complete_second(call)) && integers_from(call, 0);
    return typed ? finish(call, list_of(call, &type_integer)) : NULL;
}

static const Node *check_range(Call *call) {
    if (call->count == 3 || !integers_from(call, 0)) {
        return check_number_list(call);
    }
    Checker *checker = call->checker;
    const Node *ends[] = {
        call->count == 2 ? call->arguments[0] : build_integer(checker, call->place, 0),
        build_operation(checker, call->place, OPERATION_SUBTRACT, call->arguments[call->count - 1],
                        build_integer(checker, call->place, 1))};
    return build(checker, NODE_RANGE, call->place, list_of(call, &type_integer), ends, 2);
}

static const Node *check_length(Call *call) {
    bool sequence = type_is_sequence(call->arguments[0]->type) || items_of(call, 0);
    return sequence ? finish(call, &type_integer) : NULL;
}

static const Node *check_integer_fold(Call *call) {
    if (!argument_is(call, 0, list_of(call, &type_integer)) || !integers_from(call, 1)) {
        return NULL;
    }
    const Node *start = call->count == 2 ? call->arguments[--call->count] : NULL;
    const Node *fold = finish(call, &type_integer);
    return start ? build_operation(call->checker, call->place, OPERATION_ADD, start, fold) : fold;
}

// `[bool(item) for item in sequence]`
static const Node *truths_of(Call *call, const Node *sequence, const Type *item) {
    Checker *checker = call->checker;
    const Node *target = build_variable(checker, call->place, declare_local(checker, "item", item));
    const Node *loop[] = {target, sequence};
    const Node *children[] = {build_truth(checker, target),
                              node_create(checker->arena, NODE_FOR, call->place, loop, 2)};
    return build(checker, NODE_COMPREHENSION, call->place, list_of(call, &type_boolean), children,
                 2);
}

static const Node *check_truth_fold(Call *call) {
    const Type *item = items_of(call, 0);
    if (!item) {
        return NULL;
    }
    if (type_is_sequence(item)) {
        call->arguments[0] = truths_of(call, call->arguments[0], item);
    }
    return call->function->builtin == BUILTIN_COUNT
               ? finish_as(call, BUILTIN_COUNT_TRUE, &type_integer)
               : finish(call, &type_boolean);
}

static const Node *check_search(Call *call) {
    if (call->count == 1) {
        return check_truth_fold(call);
    }
    return require_join(call->checker, items_of(call, 0), call->arguments[1],
                        "the items and what is looked for")
               ? finish(call, &type_integer)
               : NULL;
}

static const Node *check_extreme(Call *call) {
    if (call->count > 1 && call->keyword) {
        return REFUSE(call->checker, call->place, "default goes with one list, not with values");
    }
    bool of_list = call->count == 1;
    const Type *type = of_list ? items_of(call, 0) : call->arguments[0]->type;
    if (call->keyword) {
        call->arguments[call->count++] = call->keyword;
    }
    for (int i = 1; i < call->count; i++) {
        type = require_join(call->checker, type, call->arguments[i], "the values compared");
    }
    Builtin fold = call->function->builtin == BUILTIN_MIN ? BUILTIN_MIN_OF : BUILTIN_MAX_OF;
    return finish_as(call, of_list ? fold : call->function->builtin, type);
}

static const Node *check_selection(Call *call) {
    const Type *type = integers_from(call, 1) ? like_first(call, items_of(call, 0)) : NULL;
    const Node *result = finish(call, type);
    if (!call->keyword) {
        return result;
    }
    const Node *reverse = call->keyword;
    const Node *children[] = {
        build_truth(call->checker, reverse),
        build_builtin(call->checker, call->place, BUILTIN_REVERSED, type, &result, 1), result};
    return reverse->kind == NODE_INTEGER
               ? children[reverse->integer ? 1 : 2]
               : build(call->checker, NODE_CONDITIONAL, call->place, type, children, 3);
}

static const Node *check_put(Call *call) {
    const Type *item = require_join(call->checker, items_of(call, 0), call->arguments[2],
                                    "the items and what is put");
    return argument_is(call, 1, &type_integer) ? finish(call, like_first(call, item)) : NULL;
}

static const Node *check_selections(Call *call) {
    return integers_from(call, 1) ? finish(call, list_of(call, like_first(call, items_of(call, 0))))
                                  : NULL;
}

static const Node *check_enumerate(Call *call) {
    const Type *pair[] = {&type_integer, items_of(call, 0)};
    return complete_second(call)
               ? finish(call, list_of(call, type_tuple(&call->checker->types, pair, 2)))
               : NULL;
}

static const Node *check_zip(Call *call) {
    const Type **items = arena_allocate(call->checker->arena, call->count, sizeof *items);
    if (!items) {
        return NULL;
    }
    for (int i = 0; i < call->count; i++) {
        items[i] = items_of(call, i);
    }
    return finish(call, list_of(call, type_tuple(&call->checker->types, items, call->count)));
}

static const Node *check_graph(Call *call) {
    const Type *vertex =
        call->arguments[1]->type == &type_boolean ? &type_integer : call->arguments[1]->type;
    const Type *edge = items_of(call, 0);
    const Type *end =
        edge && edge != &type_string ? type_walked(&call->checker->types, edge) : NULL;
    vertex = type_join(&call->checker->types, vertex, end);
    if (!vertex) {
        return REFUSE(call->checker, call->place,
                      "%s takes a list of pairs of vertices, and a vertex", call->function->name);
    }
    return finish(call, list_of(call, vertex));
}

static const Node *check_pieces(Call *call) {
    return argument_is(call, 0, &type_string) && argument_is(call, 1, &type_string)
               ? finish(call, list_of(call, &type_string))
               : NULL;
}

static const Node *check_join(Call *call) {
    if (call->arguments[0]->type == &type_string) {
        return call->arguments[0];
    }
    return argument_is(call, 0, list_of(call, &type_string)) ? finish(call, &type_string) : NULL;
}

static const Node *check_int(Call *call) {
    if (call->count == 1 && !call->keyword && type_is_number(call->arguments[0]->type)) {
        return call->arguments[0];
    }
    return argument_is(call, 0, &type_string) && complete_second(call) ? finish(call, &type_integer)
                                                                       : NULL;
}

static const Node *check_str(Call *call) {
    return call->arguments[0]->type == &type_string ? call->arguments[0]
                                                    : finish(call, &type_string);
}

static const Node *check_character(Call *call) {
    bool to_code = call->function->builtin == BUILTIN_ORD;
    return argument_is(call, 0, to_code ? &type_string : &type_integer)
               ? finish(call, to_code ? &type_integer : &type_string)
               : NULL;
}

static const Function functions[] = {
    {"abs", BUILTIN_ABS, 1, 1, check_number, NULL, 0},
    {"gcd", BUILTIN_GCD, 2, INT_MAX, check_number_chain, NULL, 0},
    {"lcm", BUILTIN_LCM, 2, INT_MAX, check_number_chain, NULL, 0},
    {"isqrt", BUILTIN_ISQRT, 1, 1, check_number, NULL, 0},
    {"popcount", BUILTIN_POPCOUNT, 1, 1, check_number, NULL, 0},
    {"bit_length", BUILTIN_BIT_LENGTH, 1, 1, check_number, NULL, 0},
    {"ctz", BUILTIN_CTZ, 1, 1, check_number, NULL, 0},
    {"is_prime", BUILTIN_IS_PRIME, 1, 1, check_number, NULL, 0},
    {"pow", BUILTIN_MODULAR_POWER, 2, 3, check_power, NULL, 0},
    {"digits", BUILTIN_DIGITS, 1, 2, check_number_list, "base", 10},
    {"divisors", BUILTIN_DIVISORS, 1, 1, check_number_list, NULL, 0},
    {"factors", BUILTIN_FACTORS, 1, 1, check_number_list, NULL, 0},
    {"zeckendorf", BUILTIN_ZECKENDORF, 1, 1, check_number_list, NULL, 0},
    {"range", BUILTIN_STEPPED_RANGE, 1, 3, check_range, NULL, 0},
    {"powers", BUILTIN_POWERS, 2, 2, check_number_list, NULL, 0},
    {"squares", BUILTIN_SQUARES, 1, 1, check_number_list, NULL, 0},
    {"primes", BUILTIN_PRIMES, 1, 1, check_number_list, NULL, 0},
    {"fibonaccis", BUILTIN_FIBONACCIS, 1, 1, check_number_list, NULL, 0},
    {"len", BUILTIN_LEN, 1, 1, check_length, NULL, 0},
    {"sum", BUILTIN_SUM, 1, 2, check_integer_fold, NULL, 0},
    {"xor", BUILTIN_XOR, 1, 1, check_integer_fold, NULL, 0},
    {"mex", BUILTIN_MEX, 1, 1, check_integer_fold, NULL, 0},
    {"any", BUILTIN_ANY, 1, 1, check_truth_fold, NULL, 0},
    {"all", BUILTIN_ALL, 1, 1, check_truth_fold, NULL, 0},
    {"count", BUILTIN_COUNT, 1, 2, check_search, NULL, 0},
    {"index", BUILTIN_INDEX, 2, 2, check_search, NULL, 0},
    {"min", BUILTIN_MIN, 1, INT_MAX, check_extreme, "default", 0},
    {"max", BUILTIN_MAX, 1, INT_MAX, check_extreme, "default", 0},
    {"sorted", BUILTIN_SORTED, 1, 1, check_selection, "reverse", 0},
    {"reversed", BUILTIN_REVERSED, 1, 1, check_selection, NULL, 0},
    {"distinct", BUILTIN_DISTINCT, 1, 1, check_selection, NULL, 0},
    {"put", BUILTIN_PUT, 3, 3, check_put, NULL, 0},
    {"drop", BUILTIN_DROP, 2, 2, check_selection, NULL, 0},
    {"enumerate", BUILTIN_ENUMERATE, 1, 2, check_enumerate, "start", 0},
    {"zip", BUILTIN_ZIP, 1, INT_MAX, check_zip, NULL, 0},
    {"subsets", BUILTIN_SUBSETS, 1, 1, check_selections, NULL, 0},
    {"combinations", BUILTIN_COMBINATIONS, 2, 2, check_selections, NULL, 0},
    {"permutations", BUILTIN_PERMUTATIONS, 1, 1, check_selections, NULL, 0},
    {"neighbours", BUILTIN_NEIGHBOURS, 2, 2, check_graph, NULL, 0},
    {"reach", BUILTIN_REACH, 2, 2, check_graph, NULL, 0},
    {"pieces", BUILTIN_PIECES, 2, 2, check_pieces, NULL, 0},
    {"join", BUILTIN_JOIN, 1, 1, check_join, NULL, 0},
    {"int", BUILTIN_INT, 1, 2, check_int, "base", 10},
    {"str", BUILTIN_STR, 1, 1, check_str, NULL, 0},
    {"ord", BUILTIN_ORD, 1, 1, check_character, NULL, 0},
    {"chr", BUILTIN_CHR, 1, 1, check_character, NULL, 0},
};

void offer_function_names(Spelling *spelling) {
    for (Query query = 0; query < QUERY_KINDS; query++) {
        spelling_offer(spelling, query_name(query));
    }
    for (int i = 0; i < COUNT_OF(functions); i++) {
        spelling_offer(spelling, functions[i].name);
    }
}

static bool refuse_count(Call *call) {
    const Function *function = call->function;
    Task *task = call->checker->task;
    task_record(task, FAILURE_INVALID, call->place, "%.60s takes %d", function->name,
                function->fewest);
    if (function->most == INT_MAX) {
        task_extend_message(task, " or more");
    } else if (function->most > function->fewest) {
        task_extend_message(task, " to %d", function->most);
    }
    task_extend_message(task, " argument%s, not %d", function->most == 1 ? "" : "s", call->count);
    return false;
}

static bool check_arguments(Call *call, const Node *written) {
    Checker *checker = call->checker;
    const Function *function = call->function;
    snprintf(call->role, sizeof call->role, "an argument of %s",
             strlen(function->name) < 60 ? function->name : "a helper");
    call->arguments = arena_allocate(checker->arena, written->count + 1, sizeof *call->arguments);
    if (!call->arguments) {
        return false;
    }
    for (int i = 0; i < written->count; i++) {
        const Node *argument = written->children[i];
        const Node **typed = &call->keyword;
        if (call->keyword) {
            return task_invalid(checker->task, argument->place,
                                "nothing may follow %s=", function->keyword);
        }
        if (argument->kind != NODE_KEYWORD) {
            typed = &call->arguments[call->count++];
        } else if (function->keyword && strcmp(argument->name, function->keyword) == 0) {
            argument = argument->children[0];
        } else {
            return task_invalid(checker->task, argument->place,
                                "%.60s takes no %.60s=; write == to compare", function->name,
                                argument->name);
        }
        *typed = check_expression(checker, argument);
        if (!*typed) {
            return false;
        }
    }
    return (call->count >= function->fewest && call->count <= function->most) || refuse_count(call);
}

static const Node *check_query(Call *call, Query query) {
    Checker *checker = call->checker;
    const Game *game = checker->game;
    if (!checker->state[game->state_count - 1].variable.type) {
        return REFUSE(checker, call->place, "a domain cannot ask the solver");
    }
    if (query == QUERY_COUNT_LOSING && (game->state_count > 1 || !game_has_integer_state(game))) {
        return REFUSE(checker, call->place, "count_losing needs a state of one integer");
    }
    for (int i = 0; i < call->count; i++) {
        if (!argument_is(call, i, checker->state[i % game->state_count].variable.type)) {
            return NULL;
        }
    }
    call->arguments[call->count++] =
        call->keyword ? require_type(checker, call->keyword, &type_integer, "turn")
                      : build_integer(checker, call->place, 0);
    Node *node = node_create(checker->arena, NODE_QUERY, call->place, call->arguments, call->count);
    if (node) {
        node->type = query <= QUERY_DRAWS ? &type_boolean : &type_integer;
        node->query = query;
    }
    return node;
}

const Node *check_call(Checker *checker, const Node *written) {
    const char *name = written->name;
    const Definition *definition = find_definition(checker, name);
    Query query = 0;
    while (query < QUERY_KINDS && strcmp(name, query_name(query)) != 0) {
        query++;
    }
    Function own = {.name = name};
    Call call = {.checker = checker, .place = written->place};
    if (definition && definition->callable) {
        own.fewest = own.most = definition->arguments->count;
        call.function = &own;
    } else if (query < QUERY_KINDS) {
        own.fewest = own.most = query == QUERY_COUNT_LOSING ? 2 : checker->game->state_count;
        own.keyword = "turn";
        call.function = &own;
    }
    for (int i = 0; i < COUNT_OF(functions) && !call.function; i++) {
        call.function = strcmp(name, functions[i].name) == 0 ? &functions[i] : NULL;
    }
    if (!call.function) {
        return definition
                   ? REFUSE(checker, written->place, "%.60s is a value: drop the brackets", name)
                   : refuse_name(checker, written);
    }
    if (!check_arguments(&call, written)) {
        return NULL;
    }
    const Node *without_value = first_without_value(call.arguments, call.count);
    if (without_value) {
        return without_value;
    }
    if (call.function->check) {
        return call.function->check(&call);
    }
    return own.keyword ? check_query(&call, query)
                       : check_helper_call(checker, written->place, definition, call.arguments);
}
