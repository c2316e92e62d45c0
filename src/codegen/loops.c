// Clauses and walks, as loops that build no list where they can avoid it.
#include "codegen/python/python.h"
#include "codegen/words/words.h"

// Hosted code pays for a short range as if it were at its longest, and for one that is not very
// long before it starts.
enum { SHORT_RANGE = 64, VERY_LONG_RANGE = 1 << 24 };

static const char *wanted_name(const Node *const *targets, int index) {
    return targets && targets[index]->kind == NODE_VARIABLE ? targets[index]->variable->name
                                                            : "item";
}

static Operand integer_operand(Translator *translator, const Node *node, const char *wanted) {
    return translate_operand(translator, node, &type_integer, wanted);
}

// Hosted code pays for a long loop a run of passes at a time, so that the passes themselves call
// nothing. Returns the end of the run, which is included or not like `end`.
static const char *open_runs(Translator *translator, const char *counter, const char *first,
                             const char *end, bool included) {
    translator_line(translator, "for (Int %s = %s; %s %s %s;) {", counter, first, counter,
                    included ? "<=" : "<", end);
    return declare_operand(translator, "const Int", "",
                           translator_format(translator, "start_run(%s, %s)", counter, end))
        .text;
}

// Opens a loop from `first` to `end`, which it includes or not. An end that is included is below
// the greatest integer.
static Operand open_counter(Translator *translator, const char *first, const char *end,
                            bool included, Interval interval, const char *wanted) {
    const char *name = name_in_next_block(translator, wanted);
    const char *start = "";
    End passes = interval_count(interval);
    bool pays = translator->dialect.hosted && !translator->is_prepaid;
    if (pays && passes > VERY_LONG_RANGE) {
        end = open_runs(translator, name, first, end, included);
    } else {
        start = translator_format(translator, "Int %s = %s", name, first);
        if (pays && passes <= SHORT_RANGE) {
            translator_line(translator, "SPEND(%d);", (int)passes);
        } else if (pays) {
            translator_line(translator, "SPEND(%s < %s ? %s - %s : 1);", first, end, end, first);
        }
    }
    translator_open_loop(translator,
                         translator_format(translator, "for (%s; %s %s %s; %s++)", start, name,
                                           included ? "<=" : "<", end, name));
    return (Operand){.text = name, .interval = interval};
}

static Operand walk_range(Translator *translator, const Node *range, const char *wanted) {
    const Node *last = range->children[1];
    Interval interval = interval_of_items(translator, range);
    bool hosted = translator->dialect.hosted;
    bool is_stop = last->kind == NODE_BINARY && last->operation == OPERATION_SUBTRACT &&
                   last->children[1]->kind == NODE_INTEGER && last->children[1]->integer == 1 &&
                   (!hosted || interval_of(translator, last->children[0]).low > INT64_MIN);
    const char *first = hosted ? integer_operand(translator, range->children[0], "first").text
                               : translate_value(translator, range->children[0], &type_integer);
    const char *end =
        integer_operand(translator, is_stop ? last->children[0] : last, is_stop ? "stop" : "last")
            .text;
    if (hosted && interval.high == INT64_MAX && interval.low < INT64_MAX && !is_stop) {
        translator_line(translator, "REQUIRE(%s < INT64_MAX);", end);
        interval.high--;
    } else if (hosted && interval.high == INT64_MAX && !is_stop) {
        translator_line(translator, "never();");
    }
    return open_counter(translator, first, end, !is_stop, interval, wanted);
}

static Operand open_indexes(Translator *translator, const char *count, const char *wanted) {
    return open_counter(translator, "0", count, false, interval_between(0, INT64_MAX - 1), wanted);
}

static Operand walk_steps(Translator *translator, const Node *range, const char *wanted) {
    const char *start = integer_operand(translator, range->children[0], "start").text;
    const char *stop = integer_operand(translator, range->children[1], "stop").text;
    const char *step = integer_operand(translator, range->children[2], "step").text;
    const char *count = translator_format(translator, "step_count(%s, %s, %s)", start, stop, step);
    Operand index =
        open_indexes(translator, declare_operand(translator, "Int", "steps", count).text, "i");
    return declare_operand(translator, "Int", wanted,
                           translator_format(translator, "%s + %s * %s", start, index.text, step));
}

static Operand walk_backwards(Translator *translator, const Node *range, const char *wanted) {
    const char *first = integer_operand(translator, range->children[0], "first").text;
    const char *last = integer_operand(translator, range->children[1], "last").text;
    const char *count = translator_format(translator, "range_length(%s, %s)", first, last);
    Operand index =
        open_indexes(translator, declare_operand(translator, "Int", "steps", count).text, "i");
    return declare_operand(translator, "Int", wanted,
                           translator_format(translator, "%s - %s", last, index.text));
}

static Operand walk_squares(Translator *translator, const Node *squares, const char *wanted) {
    const char *count =
        translator_format(translator, "count_squares(%s)",
                          translate_value(translator, squares->children[0], &type_integer));
    const char *root =
        open_counter(translator, "1", declare_operand(translator, "Int", "last", count).text, true,
                     interval_between(1, UNBOUNDED), "root")
            .text;
    return declare_operand(translator, "Int", wanted,
                           translator_format(translator, "%s * %s", root, root));
}

static Operand walk_primes(Translator *translator, const Node *primes, const char *wanted) {
    const char *last = integer_operand(translator, primes->children[0], "last").text;
    Interval interval = interval_of_items(translator, primes);
    if (interval.high < SIEVE_SIZE) {
        const char *count = translator_format(translator, "count_primes(%s)", last);
        Operand index =
            open_indexes(translator, declare_operand(translator, "Int", "count", count).text, "i");
        Operand prime =
            declare_operand(translator, "Int", wanted,
                            translator_format(translator, "known_primes[%s]", index.text));
        prime.interval = interval;
        return prime;
    }
    Operand number = open_counter(translator, "2", last, true, interval, wanted);
    translator_line(translator, "if (is_prime(%s)) {", number.text);
    return number;
}

// The call of `factors` in `factors(n)` or `distinct(factors(n))`; or NULL.
static const Node *factors_in(const Node *sequence) {
    sequence = node_calls(sequence, BUILTIN_DISTINCT) ? sequence->children[0] : sequence;
    return node_calls(sequence, BUILTIN_FACTORS) ? sequence : NULL;
}

static Operand walk_factors(Translator *translator, const Node *sequence, const char *wanted) {
    const Node *number = factors_in(sequence)->children[0];
    const char *whole = integer_operand(translator, number, "number").text;
    if (translator->dialect.hosted) {
        translator_line(translator, "REQUIRE(%s >= 0);", whole);
        translator_line(translator, "SPEND(8);");
    }
    const char *rest = translator_local_name(translator, "rest");
    const char *prime = name_in_next_block(translator, wanted);
    translator_open_loop(translator,
                         translator_format(translator, "for (Int %s = %s, %s = 2; %s > 1;)", rest,
                                           whole, prime, rest));
    translator_line(translator, "%s = %s(%s, %s);", prime,
                    interval_of(translator, number).high < SIEVE_SIZE ? "least_sieved_factor"
                                                                      : "least_factor",
                    rest, prime);
    translator_line(translator,
                    sequence == factors_in(sequence) ? "%s /= %s;" : "take_out(&%s, %s);", rest,
                    prime);
    return (Operand){.text = prime};
}

Operand declare_item(Translator *translator, const char *list, bool of_string, const char *index,
                     const Type *type, const char *wanted) {
    const Type *held = of_string ? &type_integer : type;
    Operand item = declare_operand(
        translator, translate_type(held), wanted,
        translator_format(translator, "%s->items[%s].%s", list, index, translate_member(held)));
    item.is_character = of_string;
    return item;
}

static const char *list_operand(Translator *translator, const Node *sequence) {
    if (sequence->type == &type_nothing) {
        return declare_operand(translator, "List", "list", translate_list(translator, sequence))
            .text;
    }
    return translate_operand(translator, sequence, sequence->type, "list").text;
}

// A built list is short enough to be paid for at once.
const char *open_list_indexes(Translator *translator, const char *length, const char *wanted) {
    if (translator->dialect.hosted && !translator->is_prepaid) {
        translator_line(translator, "SPEND(%s);", length);
    }
    const char *index = name_in_next_block(translator, wanted);
    translator_open_loop(translator,
                         translator_format(translator, "for (Int %s = 0; %s < %s; %s++)", index,
                                           index, length, index));
    return index;
}

// The items that each pass of `enumerate` or `zip` gives.
static void walk_tuples(Translator *translator, const Node *sequence, const Node *const *targets,
                        Operand *items) {
    const Type *tuple = stored_type(sequence->type);
    int first_list = sequence->builtin == BUILTIN_ENUMERATE;
    const char *length = NULL;
    for (int i = first_list; i < tuple->count; i++) {
        items[i].text = list_operand(translator, sequence->children[i - first_list]);
        const char *own = translator_format(translator, "%s->length", items[i].text);
        length = length ? extreme_text(translator, true, &type_integer, length, own) : own;
    }
    Operand start = {.text = "0"};
    if (first_list) {
        start = integer_operand(translator, sequence->children[1], "start");
    }
    bool counts = first_list && start.interval.low == 0 && start.interval.high == 0;
    const char *index =
        open_list_indexes(translator, length, counts ? wanted_name(targets, 0) : "i");
    if (counts) {
        items[0] = (Operand){.text = index, .interval = interval_between(0, LONGEST_LIST)};
    } else if (first_list) {
        items[0] = declare_operand(
            translator, "Int", wanted_name(targets, 0),
            translator_format(translator,
                              translator->dialect.hosted ? "checked_add(%s, %s)" : "%s + %s",
                              start.text, index));
    }
    for (int i = first_list; i < tuple->count; i++) {
        bool of_string = sequence->children[i - first_list]->type == &type_string;
        items[i] = declare_item(translator, items[i].text, of_string, index, tuple->items[i],
                                wanted_name(targets, i));
        items[i].interval = interval_of_items(translator, sequence->children[i - first_list]);
    }
}

static bool gives_tuples(const Node *sequence) {
    return (node_calls(sequence, BUILTIN_ENUMERATE) || node_calls(sequence, BUILTIN_ZIP)) &&
           stored_type(sequence->type)->kind == TYPE_TUPLE;
}

static Operand walk_whole_tuples(Translator *translator, const Node *sequence, const char *wanted) {
    const Type *tuple = stored_type(sequence->type);
    Operand *items = arena_allocate(&translator->arena, tuple->count, sizeof *items);
    const char **boxed = arena_allocate(&translator->arena, tuple->count, sizeof *boxed);
    if (!items || !boxed) {
        return (Operand){.text = ""};
    }
    walk_tuples(translator, sequence, NULL, items);
    for (int i = 0; i < tuple->count; i++) {
        boxed[i] = boxed_operand(translator, items[i], tuple->items[i]);
    }
    return declare_operand(translator, "List", wanted,
                           list_of_texts(translator, boxed, tuple->count, false));
}

static bool lists_numbers(const Node *node) {
    bool lists = node->kind == NODE_LIST && node->count > 0;
    for (int i = 0; lists && i < node->count; i++) {
        lists = type_is_number(node->children[i]->type);
    }
    return lists;
}

// Declares a plain array of the items of some lists of numbers that are spelled out.
static const char *declare_array(Translator *translator, const Node *const *lists, int count) {
    Text items = {.task = translator->task};
    bool are_literals = true;
    for (int i = 0; i < count; i++) {
        are_literals &= node_lists_integers(lists[i]);
        for (int j = 0; j < lists[i]->count; j++) {
            text_format(&items, "%s%s", i + j > 0 ? ", " : "",
                        translate_value(translator, lists[i]->children[j], &type_integer));
        }
    }
    if (are_literals && (count > 1 || translator->dialect.hosted)) {
        return translator_table(translator, "table", finish_text(translator, &items));
    }
    const char *array = translator_local_name(translator, "choices");
    if (!translator->dialect.hosted) {
        (void)VECTOR_PUSH(translator->task, &translator->pending,
                          (Pending){.line = translator->lines.count, .name = array});
    }
    translator_line(translator, "const Int %s[] = {%s};", array, finish_text(translator, &items));
    return array;
}

static Operand walk_array(Translator *translator, const Node *list, const char *wanted) {
    const char *array = declare_array(translator, &list, 1);
    const char *index =
        open_list_indexes(translator, translate_integer(translator, list->count), "i");
    return declare_operand(translator, "Int", wanted,
                           translator_format(translator, "%s[%s]", array, index));
}

Operand translate_walk(Translator *translator, const Node *sequence, const Type *type,
                       const char *wanted) {
    if (packed_as(translator, sequence)) {
        return walk_word(translator, sequence, wanted);
    }
    if (sequence->kind == NODE_RANGE) {
        return walk_range(translator, sequence, wanted);
    }
    if (node_calls(sequence, BUILTIN_STEPPED_RANGE)) {
        return walk_steps(translator, sequence, wanted);
    }
    if (node_calls(sequence, BUILTIN_REVERSED) && sequence->children[0]->kind == NODE_RANGE) {
        return walk_backwards(translator, sequence->children[0], wanted);
    }
    if (node_calls(sequence, BUILTIN_PRIMES)) {
        return walk_primes(translator, sequence, wanted);
    }
    if (gives_tuples(sequence)) {
        return walk_whole_tuples(translator, sequence, wanted);
    }
    Interval interval = interval_of_items(translator, sequence);
    Operand item;
    if (node_calls(sequence, BUILTIN_SQUARES)) {
        item = walk_squares(translator, sequence, wanted);
    } else if (is_walked_chain(translator, sequence)) {
        item = walk_chain(translator, sequence, wanted);
    } else if (factors_in(sequence)) {
        item = walk_factors(translator, sequence, wanted);
    } else if (lists_numbers(sequence)) {
        item = walk_array(translator, sequence, wanted);
    } else {
        const char *list = list_operand(translator, sequence);
        const char *index =
            open_list_indexes(translator, translator_format(translator, "%s->length", list), "i");
        item = declare_item(translator, list, sequence->type == &type_string, index, type, wanted);
    }
    item.interval = interval;
    return item;
}

void bind_to_target(Translator *translator, const Node *target, Operand value) {
    if (target->kind == NODE_VARIABLE) {
        translator_bind(translator, target->variable, value);
        return;
    }
    const char *list = operand_text(translator, value);
    if (!type_is_sequence(target->type)) {
        list = "(never(), &empty_list)";
    }
    if (list != value.text || (translator->dialect.hosted && target->type->kind != TYPE_TUPLE)) {
        list =
            declare_operand(translator, "List", "list",
                            translator_format(translator, "of_length(%s, %d)", list, target->count))
                .text;
    }
    for (int i = 0; i < target->count; i++) {
        const Node *part = target->children[i];
        bind_to_target(translator, part,
                       declare_item(translator, list, target->type == &type_string,
                                    translate_integer(translator, i), part->type,
                                    wanted_name(target->children, i)));
    }
}

// Translates a loop like `for dr, dc in [(0, k), (k, 0)]` as one over a plain array. Returns false
// for any other.
static bool walk_literal_rows(Translator *translator, const Node *target, const Node *list) {
    list = list->kind == NODE_HELPER && list->count == 0 ? list->helper->body : list;
    bool are_rows = target->kind == NODE_LIST && list->kind == NODE_LIST && list->count > 0;
    for (int i = 0; are_rows && i < list->count; i++) {
        are_rows = lists_numbers(list->children[i]) && list->children[i]->count == target->count;
    }
    if (!are_rows) {
        return false;
    }
    const char *table = declare_array(translator, list->children, list->count);
    const char *row =
        open_list_indexes(translator, translate_integer(translator, list->count), "i");
    for (int i = 0; i < target->count; i++) {
        Operand item = declare_operand(
            translator, "Int", wanted_name(target->children, i),
            translator_format(translator, "%s[%d * %s + %d]", table, target->count, row, i));
        item.interval = EMPTY_INTERVAL;
        for (int j = 0; j < list->count; j++) {
            item.interval = interval_hull(item.interval,
                                          interval_of(translator, list->children[j]->children[i]));
        }
        bind_to_target(translator, target->children[i], item);
    }
    return true;
}

static void translate_for(Translator *translator, const Node *target, const Node *sequence) {
    if (target->kind == NODE_VARIABLE || !gives_tuples(sequence) ||
        stored_type(sequence->type)->count != target->count) {
        bind_to_target(translator, target,
                       translate_walk(translator, sequence, target->type, wanted_name(&target, 0)));
        return;
    }
    Operand *items = arena_allocate(&translator->arena, target->count, sizeof *items);
    if (items) {
        walk_tuples(translator, sequence, target->children, items);
    }
    for (int i = 0; items && i < target->count; i++) {
        bind_to_target(translator, target->children[i], items[i]);
    }
}

static void translate_let(Translator *translator, const Node *target, const Node *value) {
    if (target->kind == NODE_LIST && value->kind == NODE_LIST && target->count == value->count) {
        for (int i = 0; i < target->count; i++) {
            translate_let(translator, target->children[i], value->children[i]);
        }
        return;
    }
    const char *wanted = wanted_name(&target, 0);
    Operand operand;
    if (is_character(translator, value)) {
        operand = declare_operand(translator, "Int", wanted, code_point_text(translator, value));
        operand.is_character = true;
    } else if (packed_as(translator, value)) {
        operand = packed_operand(translator, value, wanted);
    } else {
        operand = saturated_operand(translator, value, target->type, wanted);
    }
    operand.is_sure_item = translator->uses_words && is_sure_item(translator, value);
    bind_to_target(translator, target, operand);
}

static void translate_clause(Translator *translator, const Node *clause) {
    if (translator->dialect.python) {
        python_open_clause(translator, clause);
    } else if (clause->kind == NODE_FOR) {
        if (!open_word_loop(translator, clause) && !walk_columns(translator, clause) &&
            !walk_literal_rows(translator, clause->children[0], clause->children[1])) {
            translate_for(translator, clause->children[0], clause->children[1]);
        }
    } else if (clause->kind == NODE_LET) {
        translate_let(translator, clause->children[0], clause->children[1]);
    } else {
        translator_line(translator, "if (%s) {",
                        translate_condition(translator, clause->children[0]));
    }
}

void translate_clauses(Translator *translator, Clauses clauses) {
    for (int i = 0; i < clauses.count; i++) {
        int taken = open_bit_loop(translator, (Clauses){clauses.items + i, clauses.count - i});
        if (taken > 0) {
            i += taken - 1;
        } else if (i + 1 < clauses.count &&
                   open_matching_loop(translator, clauses.items[i], clauses.items[i + 1])) {
            i++;
        } else {
            translate_clause(translator, clauses.items[i]);
        }
    }
}
