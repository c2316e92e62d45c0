// Calls of builtins, most of which are functions of the support code.
#include "codegen/words/words.h"

// The type of the items that a builtin compares.
static const Type *compared_type(const Node *node) {
    if (node_row(node)->group == CLASS_DERIVED) {
        return stored_type(node->children[node->builtin == BUILTIN_FIND_PLACE]->type);
    }
    return stored_type(node->builtin == BUILTIN_COUNTS ? node->children[0]->type
                       : node->builtin == BUILTIN_RUNS ? stored_type(node->type)
                                                       : node->type);
}

// Calls a function of the support code. `signature` is as in BuiltinRow.
static Code call_support(Translator *translator, const Node *node, const char *function,
                         const char *signature) {
    Text text = {.task = translator->task};
    text_format(&text, "%s(", function);
    if (node_row(node)->c_takes_shape) {
        text_format(&text, "%s, ", translate_shape(translator, compared_type(node)));
    }
    bool may_allocate = type_is_sequence(node->type);
    for (int i = 0; i < node->count; i++) {
        const Node *argument = node->children[i];
        char letter = signature_argument(signature, i);
        may_allocate |= type_is_sequence(argument->type);
        text_append(&text, i > 0 ? ", " : "");
        text_append(&text, letter == 'v'   ? translate_boxed(translator, argument)
                           : letter == 'i' ? translate_value(translator, argument, &type_integer)
                                           : translate_list(translator, argument));
    }
    text_append(&text, ")");
    translator->allocations += may_allocate;
    return (Code){finish_text(translator, &text), BINDS_PRIMARY};
}

static Code translate_length(Translator *translator, const Node *sequence) {
    if (sequence->kind == NODE_RANGE) {
        return CALL("range_length(%s, %s)",
                    integer_text(translator, sequence->children[0], BINDS_CONDITIONAL),
                    integer_text(translator, sequence->children[1], BINDS_CONDITIONAL));
    }
    if (node_calls(sequence, BUILTIN_STEPPED_RANGE)) {
        return call_support(translator, sequence, "step_count", "iii");
    }
    if (node_calls(sequence, BUILTIN_SQUARES)) {
        return call_support(translator, sequence, "count_squares", "i");
    }
    // Items that cannot fail need not be made.
    if (sequence->kind == NODE_COMPREHENSION && is_plain_value(sequence->children[0]) &&
        !node_has(sequence->children[0], NODE_BINARY) &&
        !is_costly_constant(translator, sequence)) {
        return translate_pass_count(translator, sequence);
    }
    const char *list = list_as_long(translator, sequence);
    return CALL(list[0] == '&' ? "(%s)->length" : "%s->length", list);
}

static Code translate_search(Translator *translator, const Node *node) {
    const Node *item = node->children[1];
    bool in_string = node->children[0]->type == &type_string;
    const char *verb = node->builtin == BUILTIN_COUNT ? "count" : "index";
    const char *list = translate_list(translator, node->children[0]);
    if (in_string && is_character(translator, item)) {
        return CALL("integer_%s(%s, %s)", verb, list, code_point_text(translator, item));
    }
    const char *sought = translate_value(translator, item, item->type);
    if (in_string) {
        return CALL("part_%s(%s, %s%s)", verb, list, sought,
                    node->builtin == BUILTIN_COUNT ? "" : ", 0");
    }
    if (type_is_sequence(item->type)) {
        return CALL("list_%s(%s, %s, %s)", verb, translate_shape(translator, item->type), list,
                    sought);
    }
    return CALL("integer_%s(%s, %s)", verb, list, sought);
}

const char *extreme_text(Translator *translator, bool least, const Type *type, const char *first,
                         const char *second) {
    const char *function = least ? "smaller" : "larger";
    return type_is_sequence(type)
               ? translator_format(translator, "%s_list(%s, %s, %s)", function,
                                   translate_shape(translator, type), first, second)
               : translator_format(translator, "%s(%s, %s)", function, first, second);
}

static Code translate_extreme(Translator *translator, const Node *node) {
    const char *text = translate_value(translator, node->children[0], node->type);
    for (int i = 1; i < node->count; i++) {
        text = extreme_text(translator, node->builtin == BUILTIN_MIN, node->type, text,
                            translate_value(translator, node->children[i], node->type));
    }
    return (Code){text, BINDS_PRIMARY};
}

static Code translate_string_put(Translator *translator, const Node *node) {
    if (!is_character(translator, node->children[2])) {
        return call_support(translator, node, "with_part", "lil");
    }
    translator->allocations++;
    return CALL("with_item(%s, %s, of_integer(%s))", translate_list(translator, node->children[0]),
                integer_text(translator, node->children[1], BINDS_CONDITIONAL),
                code_point_text(translator, node->children[2]));
}

// Numbers that are sure to be in the sieve need none of the code for larger ones.
static Code translate_factoring(Translator *translator, const Node *node) {
    bool is_small = interval_of(translator, node->children[0]).high < SIEVE_SIZE;
    const char *number = integer_text(translator, node->children[0], BINDS_CONDITIONAL);
    if (node->builtin == BUILTIN_IS_PRIME) {
        return CALL("%s(%s)", is_small ? "is_sieved_prime" : node_row(node)->c, number);
    }
    translator->allocations++;
    return CALL("%s(%s, %s)", node_row(node)->c, number,
                is_small ? "least_sieved_factor" : "least_factor");
}

Code translate_builtin(Translator *translator, const Node *node) {
    const Node *first = node->children[0];
    switch (node->builtin) {
    case BUILTIN_STEPPED_RANGE:
    case BUILTIN_SQUARES:
    case BUILTIN_PRIMES:
    case BUILTIN_ENUMERATE:
    case BUILTIN_ZIP:
        return translate_collection(translator, node);
    case BUILTIN_SUM:
    case BUILTIN_XOR:
    case BUILTIN_ANY:
    case BUILTIN_ALL:
    case BUILTIN_COUNT_TRUE:
    case BUILTIN_MIN_OF:
    case BUILTIN_MAX_OF:
        return translate_fold(translator, node);
    case BUILTIN_FOLD:
        return translate_accumulator(translator, node);
    case BUILTIN_LET:
        return translate_lets(translator, node);
    case BUILTIN_LEN:
        return translate_length(translator, first);
    case BUILTIN_GROUPED:
        return translate_grouped(translator, node);
    case BUILTIN_COUNT:
    case BUILTIN_INDEX:
        return translate_search(translator, node);
    case BUILTIN_MIN:
    case BUILTIN_MAX:
        return translate_extreme(translator, node);
    case BUILTIN_IS_PRIME:
    case BUILTIN_FACTORS:
    case BUILTIN_DIVISORS:
        return translate_factoring(translator, node);
    case BUILTIN_ORD:
        return CALL("%s", code_point_text(translator, first));
    case BUILTIN_STR:
        translator->allocations++;
        return CALL("shown(%s, %s)", translate_shape(translator, first->type),
                    translate_boxed(translator, first));
    default:
        break;
    }
    if (node->builtin == BUILTIN_PUT && node->type == &type_string) {
        return translate_string_put(translator, node);
    }
    if (node->builtin == BUILTIN_INT && is_character(translator, first)) {
        return CALL("digit_value(%s, %s)", code_point_text(translator, first),
                    integer_text(translator, node->children[1], BINDS_CONDITIONAL));
    }
    return call_support(translator, node, node_row(node)->c, node_row(node)->signature);
}
