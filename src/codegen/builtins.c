// Calls of builtins, most of which are functions of the support code.
#include "codegen/writer.h"

// For each argument: i an integer, l a list, v a boxed value. A first `s` is no argument but the
// shape of the result's items.
static const struct {
    const char *function;
    const char *arguments;
} calls[] = {
    [BUILTIN_ABS] = {"absolute", "i"},
    [BUILTIN_GCD] = {"common_divisor", "ii"},
    [BUILTIN_LCM] = {"common_multiple", "ii"},
    [BUILTIN_ISQRT] = {"square_root", "i"},
    [BUILTIN_POPCOUNT] = {"count_ones", "i"},
    [BUILTIN_BIT_LENGTH] = {"bit_length", "i"},
    [BUILTIN_CTZ] = {"trailing_zeros", "i"},
    [BUILTIN_IS_PRIME] = {"is_prime", "i"},
    [BUILTIN_MODULAR_POWER] = {"modular_power", "iii"},
    [BUILTIN_DIGITS] = {"digits_of", "ii"},
    [BUILTIN_DIVISORS] = {"divisors_of", "i"},
    [BUILTIN_FACTORS] = {"factors_of", "i"},
    [BUILTIN_ZECKENDORF] = {"zeckendorf_terms", "i"},
    [BUILTIN_POWERS] = {"powers_up_to", "ii"},
    [BUILTIN_FIBONACCIS] = {"fibonaccis_up_to", "i"},
    [BUILTIN_MEX] = {"least_missing", "l"},
    [BUILTIN_SORTED] = {"sorted_list", "sl"},
    [BUILTIN_REVERSED] = {"reversed_list", "l"},
    [BUILTIN_DISTINCT] = {"distinct_items", "sl"},
    [BUILTIN_PUT] = {"with_item", "liv"},
    [BUILTIN_DROP] = {"without_item", "li"},
    [BUILTIN_SUBSETS] = {"all_subsets", "l"},
    [BUILTIN_COMBINATIONS] = {"all_combinations", "li"},
    [BUILTIN_PERMUTATIONS] = {"all_permutations", "l"},
    [BUILTIN_NEIGHBOURS] = {"neighbours_of", "slv"},
    [BUILTIN_REACH] = {"reachable", "slv"},
    [BUILTIN_PIECES] = {"pieces_of", "ll"},
    [BUILTIN_JOIN] = {"joined", "l"},
    [BUILTIN_INT] = {"parse_integer", "li"},
};

static Code call_support(Translator *translator, const Node *node, const char *function,
                         const char *arguments) {
    Text text = {.task = translator->task};
    text_format(&text, "%s(", function);
    if (*arguments == 's') {
        text_format(&text, "%s, ", translate_shape(translator, stored_type(node->type)));
        arguments++;
    }
    for (int i = 0; i < node->count; i++) {
        const Node *argument = node->children[i];
        text_append(&text, i > 0 ? ", " : "");
        text_append(&text, arguments[i] == 'v' ? translate_boxed(translator, argument)
                           : arguments[i] == 'l'
                               ? translate_list(translator, argument)
                               : translate_value(translator, argument, &type_integer));
    }
    text_append(&text, ")");
    translator->allocations += type_is_sequence(node->type) || node->builtin == BUILTIN_MEX;
    return (Code){finish_text(translator, &text), BINDS_PRIMARY};
}

static Code translate_length(Translator *translator, const Node *sequence) {
    if (sequence->kind == NODE_RANGE) {
        return CALL("range_length(%s, %s)",
                    integer_text(translator, sequence->children[0], BINDS_CONDITIONAL),
                    integer_text(translator, sequence->children[1], BINDS_CONDITIONAL));
    }
    if (sequence->kind == NODE_BUILTIN && sequence->builtin == BUILTIN_STEPPED_RANGE) {
        return call_support(translator, sequence, "step_count", "iii");
    }
    if (sequence->kind == NODE_BUILTIN && sequence->builtin == BUILTIN_SQUARES) {
        return call_support(translator, sequence, "count_squares", "i");
    }
    const char *list = translate_list(translator, sequence);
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
    case BUILTIN_LEN:
        return translate_length(translator, first);
    case BUILTIN_COUNT:
    case BUILTIN_INDEX:
        return translate_search(translator, node);
    case BUILTIN_MIN:
    case BUILTIN_MAX:
        return translate_extreme(translator, node);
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
    return call_support(translator, node, calls[node->builtin].function,
                        calls[node->builtin].arguments);
}
