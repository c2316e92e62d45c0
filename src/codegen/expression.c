// Expressions as C, by the kind of their node.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "codegen/python/python.h"
#include "codegen/words/words.h"

static Code translate(Translator *translator, const Node *node);

const char *bracketed(Translator *translator, Code code, Binds least) {
    return code.binds >= least ? code.text : translator_format(translator, "(%s)", code.text);
}

const char *integer_text(Translator *translator, const Node *node, Binds least) {
    return bracketed(translator, translate(translator, node), least);
}

const char *translate_list(Translator *translator, const Node *node) {
    if (node->type == &type_nothing && !translator->dialect.python) {
        return "(never(), &empty_list)";
    }
    return bracketed(translator, translate(translator, node), BINDS_UNARY);
}

Code translate_code(Translator *translator, const Node *node, const Type *type) {
    if (type_is_sequence(type) && node->type == &type_nothing) {
        return (Code){translate_list(translator, node), BINDS_PRIMARY};
    }
    return translate(translator, node);
}

const char *translate_value(Translator *translator, const Node *node, const Type *type) {
    return translate_code(translator, node, type).text;
}

const char *translate_member(const Type *type) {
    return type_is_sequence(type) ? "list" : "integer";
}

const Type *stored_type(const Type *sequence) {
    if (!type_is_sequence(sequence) || sequence->kind == TYPE_STRING) {
        return &type_integer;
    }
    const Type *widest = &type_nothing;
    for (int i = 0; i < (sequence->kind == TYPE_TUPLE ? sequence->count : 1); i++) {
        const Type *item = sequence->items[i];
        bool is_wider =
            item->size > widest->size || (type_is_sequence(item) && !type_is_sequence(widest));
        widest = widest == &type_nothing || is_wider ? item : widest;
    }
    return widest;
}

const char *boxed_text(Translator *translator, const char *text, const Type *type) {
    if (translator->dialect.python) {
        return text;
    }
    return translator_format(translator, "of_%s(%s)", translate_member(type), text);
}

const char *translate_boxed(Translator *translator, const Node *node) {
    return boxed_text(translator, translate(translator, node).text, node->type);
}

const char *operand_text(Translator *translator, Operand operand) {
    if (operand.packed) {
        return unpacked_text(translator, operand.text, operand.packed);
    }
    return operand.is_character ? list_of_texts(translator, &operand.text, 1, true) : operand.text;
}

const char *boxed_operand(Translator *translator, Operand operand, const Type *type) {
    return boxed_text(translator, operand_text(translator, operand), type);
}

const char *translate_integer(Translator *translator, End integer) {
    const uint64_t unit = UINT64_C(10000000000000000000);
    if (integer > INT64_MAX || integer < INT64_MIN) {
        End size = integer < 0 ? -integer : integer;
        return translator_format(
            translator, "(%s((Int)%" PRIu64 "ULL * %" PRIu64 "ULL + %" PRIu64 "ULL))",
            integer < 0 ? "-" : "", (uint64_t)(size / unit), unit, (uint64_t)(size % unit));
    }
    bool is_long = !translator->dialect.python && (integer > INT32_MAX || integer < -INT32_MAX);
    return is_long && integer == INT64_MIN
               ? "(-9223372036854775807LL - 1)"
               : translator_format(translator, "%" PRId64 "%s", (int64_t)integer,
                                   is_long ? "LL" : "");
}

static Code translate_big_integer(Translator *translator, const Node *node) {
    Interval value = interval_of(translator, node);
    if (translator->dialect.wide && interval_magnitude(value) < FITS_128_BITS) {
        return CALL("%s", translate_integer(translator, value.low));
    }
    if (!translator->dialect.hosted) {
        task_record(translator->task, FAILURE_LIMIT, node->place,
                    "this number does not fit the 128 bits of a C integer");
    }
    return CALL("never()");
}

bool is_character(Translator *translator, const Node *node) {
    if (node->type != &type_string || translator->dialect.python) {
        return false;
    }
    switch (node->kind) {
    case NODE_STRING:
        return node->string.list->length == 1;
    case NODE_VARIABLE:
        return translator_operand(translator, node->variable).is_character;
    case NODE_INDEX:
        return node->children[0]->type == &type_string;
    case NODE_CONDITIONAL:
        return is_character(translator, node->children[1]) &&
               is_character(translator, node->children[2]);
    default:
        return node_calls(node, BUILTIN_CHR) || gives_letter(translator, node);
    }
}

bool is_direct_index(Translator *translator, const Node *node) {
    return needless_index_check(translator->needless, node) ||
           (!translator->dialect.hosted && interval_of(translator, node->children[1]).low >= 0);
}

static const char *item_text(Translator *translator, const Node *node, const char *member) {
    const Node *sequence = node->children[0];
    const Node *index = node->children[1];
    const char *lookup = translate_lookup(translator, node);
    lookup = lookup ? lookup : translate_cell(translator, node);
    if (lookup) {
        return lookup;
    }
    const char *list = translate_list(translator, sequence);
    const char *place = integer_text(translator, index, BINDS_CONDITIONAL);
    bool is_direct = list[0] != '&' && is_direct_index(translator, node);
    return is_direct ? translator_format(translator, "%s->items[%s].%s", list, place, member)
                     : translator_format(translator, "at(%s, %s).%s", list, place, member);
}

const char *letter_text(Translator *translator, int64_t code) {
    bool is_readable = code >= ' ' && code <= '~' && code != '\'' && code != '\\';
    return is_readable && !translator->dialect.hosted
               ? translator_format(translator, "'%c'", (char)code)
               : translate_integer(translator, code);
}

const char *code_point_text(Translator *translator, const Node *node) {
    const Node *const *children = node->children;
    if (!is_character(translator, node)) {
        return translator_format(translator, "of_length(%s, 1)->items[0].integer",
                                 translate_list(translator, node));
    }
    switch (node->kind) {
    case NODE_STRING:
        return letter_text(translator, node->string.list->items[0].integer);
    case NODE_VARIABLE:
        return translator_operand(translator, node->variable).text;
    case NODE_INDEX: {
        const char *letter = packed_letter(translator, node);
        return letter ? letter : item_text(translator, node, "integer");
    }
    case NODE_CONDITIONAL:
        return translator_format(
            translator, "(%s ? %s : %s)", integer_text(translator, children[0], BINDS_OR),
            code_point_text(translator, children[1]), code_point_text(translator, children[2]));
    case NODE_HELPER:
        return call_with_words(translator, node, (Wanted){0});
    default:
        return node->builtin == BUILTIN_LET
                   ? translate_lets(translator, node).text
                   : translator_format(translator, "valid_character(%s)",
                                       integer_text(translator, children[0], BINDS_CONDITIONAL));
    }
}

// Whether C might compute a node in a type that is narrower than `Int`.
static bool may_be_narrow(Translator *translator, const Node *node) {
    switch (node->kind) {
    case NODE_INTEGER:
        return translator->dialect.wide ||
               (node->integer <= INT32_MAX && node->integer >= -INT32_MAX);
    case NODE_VARIABLE: {
        char first = translator_operand(translator, node->variable).text[0];
        return first == '-' || (first >= '0' && first <= '9');
    }
    case NODE_UNARY:
        return may_be_narrow(translator, node->children[0]);
    case NODE_CONDITIONAL:
        return may_be_narrow(translator, node->children[1]) &&
               may_be_narrow(translator, node->children[2]);
    case NODE_BUILTIN:
        return node->builtin == BUILTIN_ORD || node->type == &type_boolean;
    default:
        return node->type == &type_boolean;
    }
}

static const char *widened(Translator *translator, const Node *node) {
    const char *text = integer_text(translator, node, BINDS_UNARY);
    bool takes_suffix = node->kind == NODE_INTEGER && !translator->dialect.wide;
    return translator_format(translator, takes_suffix ? "%sLL" : "(Int)%s", text);
}

const char *translate_printable(Translator *translator, const Node *node) {
    if (translator->dialect.python) {
        return python_printable(translator, node);
    }
    return may_be_narrow(translator, node) ? widened(translator, node)
                                           : integer_text(translator, node, BINDS_CONDITIONAL);
}

// Whether C's operator means the same for these operands, and needs no check.
static bool is_plain(Translator *translator, const Node *node) {
    Interval left = interval_of(translator, node->children[0]);
    Interval right = interval_of(translator, node->children[1]);
    bool fits = interval_covers(interval_between(INT64_MIN, INT64_MAX),
                                interval_apply(node->operation, left, right));
    switch (node->operation) {
    case OPERATION_ADD:
    case OPERATION_SUBTRACT:
    case OPERATION_MULTIPLY:
        return fits || !is_checked(translator, node);
    case OPERATION_DIVIDE:
    case OPERATION_REMAINDER:
        return left.low >= 0 && right.low > 0;
    case OPERATION_SHIFT_LEFT:
        return fits && left.low >= 0 && right.low >= 0 && right.high < 64;
    case OPERATION_SHIFT_RIGHT:
        return right.low >= 0 && right.high < 64;
    default:
        return node->operation != OPERATION_POWER;
    }
}

static Code translate_binary(Translator *translator, const Node *node) {
    static const struct {
        const char *symbol;
        const char *function; // for where the symbol might fail or mean something else
        Binds binds;
    } forms[] = {
        [OPERATION_ADD] = {"+", "checked_add", BINDS_SUM},
        [OPERATION_SUBTRACT] = {"-", "checked_subtract", BINDS_SUM},
        [OPERATION_MULTIPLY] = {"*", "checked_multiply", BINDS_PRODUCT},
        [OPERATION_DIVIDE] = {"/", "floor_divide", BINDS_PRODUCT},
        [OPERATION_REMAINDER] = {"%", "floor_remainder", BINDS_PRODUCT},
        [OPERATION_POWER] = {"", "raised", BINDS_PRIMARY},
        [OPERATION_BIT_AND] = {"&", "", BINDS_BITS},
        [OPERATION_BIT_OR] = {"|", "", BINDS_BITS},
        [OPERATION_BIT_XOR] = {"^", "", BINDS_BITS},
        [OPERATION_SHIFT_LEFT] = {"<<", "shift_left", BINDS_BITS},
        [OPERATION_SHIFT_RIGHT] = {">>", "shift_right", BINDS_BITS},
    };
    const Node *left = node->children[0];
    const Node *right = node->children[1];
    Operation operation = node->operation;
    if (operation == OPERATION_POWER && left->kind == NODE_INTEGER && left->integer == 2 &&
        interval_covers(interval_between(0, 62), interval_of(translator, right))) {
        return CODE(BINDS_BITS, "%s << %s", translator->dialect.wide ? "(Int)1" : "1LL",
                    integer_text(translator, right, BINDS_UNARY));
    }
    if (!is_plain(translator, node)) {
        return CALL("%s(%s, %s)", forms[operation].function,
                    integer_text(translator, left, BINDS_CONDITIONAL),
                    integer_text(translator, right, BINDS_CONDITIONAL));
    }
    Binds binds = forms[operation].binds;
    bool widens = may_be_narrow(translator, left) &&
                  (operation >= OPERATION_SHIFT_LEFT || may_be_narrow(translator, right));
    return CODE(binds, "%s %s %s",
                widens ? widened(translator, left)
                       : integer_text(translator, left, binds == BINDS_BITS ? BINDS_UNARY : binds),
                forms[operation].symbol,
                integer_text(translator, right, binds == BINDS_SUM ? BINDS_PRODUCT : BINDS_UNARY));
}

static Code translate_unary(Translator *translator, const Node *node) {
    const Node *operand = node->children[0];
    if (node->operation == OPERATION_NEGATE && translator->dialect.hosted &&
        is_checked(translator, node)) {
        return CALL("checked_subtract(0, %s)",
                    integer_text(translator, operand, BINDS_CONDITIONAL));
    }
    bool widens = operand->type == &type_boolean ||
                  (translator->dialect.wide && may_be_narrow(translator, operand));
    return CODE(BINDS_UNARY, "%c%s", node->operation == OPERATION_NEGATE ? '-' : '~',
                widens ? widened(translator, operand)
                       : integer_text(translator, operand, BINDS_PRIMARY));
}

// Compilers warn of a comparison whose result they can foresee, unless a call hides one side.
static const char *compared_text(Translator *translator, const Node *node, const Node *other) {
    const char *text = integer_text(translator, node, BINDS_SUM);
    bool is_foreseen = node->type == &type_boolean && node->kind != NODE_INTEGER;
    Interval limit = interval_of(translator, other);
    return is_foreseen && limit.low == limit.high
               ? translator_format(translator, "as_integer(%s)", text)
               : text;
}

// Whether a comparison is like `(r, c) == (y, x)`, which needs no lists.
static bool equates_integers(const Node *node) {
    const Node *left = node->children[0];
    const Node *right = node->children[1];
    bool equates = (node->operation == OPERATION_EQUAL || node->operation == OPERATION_UNEQUAL) &&
                   left->kind == NODE_LIST && right->kind == NODE_LIST &&
                   left->count == right->count && left->count > 0;
    for (int i = 0; equates && i < left->count; i++) {
        equates =
            type_is_number(left->children[i]->type) && type_is_number(right->children[i]->type);
    }
    return equates;
}

static const char *integer_comparison(Translator *translator, const Node *left, const char *symbol,
                                      const Node *right) {
    const char *first = compared_text(translator, left, right);
    const char *second = compared_text(translator, right, left);
    return translator_format(translator,
                             strcmp(first, second) == 0 ? "as_integer(%s) %s %s" : "%s %s %s",
                             first, symbol, second);
}

// Every item is evaluated, since one may be an error.
static Code equate_integers(Translator *translator, const Node *node) {
    const Node *const *sides = node->children;
    Text text = {.task = translator->task};
    for (int i = 0; i < sides[0]->count; i++) {
        text_format(&text, "%s(%s)",
                    i == 0                               ? "("
                    : node->operation == OPERATION_EQUAL ? " & "
                                                         : " | ",
                    integer_comparison(translator, sides[0]->children[i],
                                       operation_symbol(node->operation), sides[1]->children[i]));
    }
    text_append(&text, ")");
    return (Code){finish_text(translator, &text), BINDS_PRIMARY};
}

static Code translate_comparison(Translator *translator, const Node *node) {
    const Node *left = node->children[0];
    const Node *right = node->children[1];
    const char *symbol = operation_symbol(node->operation);
    if (!type_is_sequence(left->type) && !type_is_sequence(right->type)) {
        return (Code){integer_comparison(translator, left, symbol, right), BINDS_COMPARISON};
    }
    if (equates_integers(node)) {
        return equate_integers(translator, node);
    }
    if (is_character(translator, left) && is_character(translator, right)) {
        return CODE(BINDS_COMPARISON, "%s %s %s", code_point_text(translator, left), symbol,
                    code_point_text(translator, right));
    }
    if (node->operation <= OPERATION_UNEQUAL && left->type == &type_string &&
        is_character(translator, right)) {
        return CODE(BINDS_COMPARISON, "sole_letter(%s) %s %s", translate_list(translator, left),
                    symbol, code_point_text(translator, right));
    }
    const char *first = translate_list(translator, left);
    const char *second = translate_list(translator, right);
    if (!type_is_sequence(stored_type(left->type))) {
        return CODE(BINDS_COMPARISON, "compare_integers(%s, %s) %s 0", first, second, symbol);
    }
    return CODE(BINDS_COMPARISON, "compare_lists(%s, %s, %s) %s 0",
                translate_shape(translator, left->type), first, second, symbol);
}

static Code translate_logic(Translator *translator, const Node *node) {
    Text text = {.task = translator->task};
    for (int i = 0; i < node->count; i++) {
        text_append(&text, i == 0 ? "" : node->kind == NODE_AND ? " && " : " || ");
        const Node *child = node->children[i];
        text_append(&text, integer_text(translator, child,
                                        child->kind == node->kind ? BINDS_OR : BINDS_COMPARISON));
    }
    return (Code){finish_text(translator, &text), node->kind == NODE_AND ? BINDS_AND : BINDS_OR};
}

static Code translate_query(Translator *translator, const Node *node) {
    const Game *game = translator->game;
    const char *arguments[MOST_STATE_VARIABLES + 2];
    for (int i = 0; i < node->count; i++) {
        bool is_state = i < game->state_count && node->query != QUERY_COUNT_LOSING;
        arguments[i] = translate_value(translator, node->children[i],
                                       is_state ? game->state[i].variable.type : &type_integer);
    }
    if (!translator->dialect.query) {
        return CALL("never()");
    }
    return CALL("%s", translator->dialect.query(translator->dialect.data, node, arguments));
}

static Code translate_sequence(Translator *translator, const Node *node) {
    const Node *const *children = node->children;
    switch (node->kind) {
    case NODE_STRING:
        return translate_string(translator, node->string.list);
    case NODE_LIST:
        return translate_list_literal(translator, node);
    case NODE_CONCATENATE:
        return translate_concatenation(translator, node);
    case NODE_REPEAT:
        translator->allocations++;
        return CALL("repeated(%s, %s)", translate_list(translator, children[0]),
                    integer_text(translator, children[1], BINDS_CONDITIONAL));
    case NODE_SLICE:
        return translate_slice(translator, node);
    default:
        return translate_collection(translator, node);
    }
}

static Code translate(Translator *translator, const Node *node) {
    const Node *const *children = node->children;
    if (task_failed(translator->task) || node->type == &type_nothing) {
        return (Code){"never()", BINDS_PRIMARY};
    }
    if (translator->dialect.hoists_constants && is_costly_constant(translator, node)) {
        return translate_constant(translator, node);
    }
    if (node_takes_first(node)) {
        return translate_first(translator, node);
    }
    if (translator->dialect.python && node->kind != NODE_HELPER && node->kind != NODE_QUERY) {
        return python_code(translator, node);
    }
    Code with_words = translate_with_words(translator, node);
    if (with_words.text) {
        return with_words;
    }
    Code beyond = translate_beyond_overflow(translator, node);
    if (beyond.text) {
        return beyond;
    }
    if (node->kind != NODE_STRING && is_character(translator, node)) {
        const char *code_point = code_point_text(translator, node);
        return CALL("%s", list_of_texts(translator, &code_point, 1, true));
    }
    switch (node->kind) {
    case NODE_INTEGER:
        return (Code){translate_integer(translator, node->integer),
                      node->integer < 0 ? BINDS_UNARY : BINDS_PRIMARY};
    case NODE_BIG_INTEGER:
        return translate_big_integer(translator, node);
    case NODE_VARIABLE: {
        Operand operand = translator_operand(translator, node->variable);
        return operand.is_saturated
                   ? CALL("exact(%s)", operand.text)
                   : (Code){operand.text, operand.text[0] == '-' ? BINDS_UNARY : BINDS_PRIMARY};
    }
    case NODE_UNARY:
        return translate_unary(translator, node);
    case NODE_BINARY:
        return translate_binary(translator, node);
    case NODE_COMPARE:
        return translate_comparison(translator, node);
    case NODE_CONTAINS:
        return translate_contains(translator, children[0], children[1]);
    case NODE_NOT:
        return CODE(BINDS_COMPARISON, "!%s", integer_text(translator, children[0], BINDS_PRIMARY));
    case NODE_AND:
    case NODE_OR:
        return translate_logic(translator, node);
    case NODE_CONDITIONAL:
        return CODE(BINDS_CONDITIONAL, "%s ? %s : %s",
                    integer_text(translator, children[0], BINDS_OR),
                    translate_value(translator, children[1], node->type),
                    translate_value(translator, children[2], node->type));
    case NODE_INDEX:
        return CALL("%s", item_text(translator, node, translate_member(node->type)));
    case NODE_BUILTIN:
        return translate_builtin(translator, node);
    case NODE_HELPER:
        return translate_helper_call(translator, node);
    case NODE_QUERY:
        return translate_query(translator, node);
    default:
        return translate_sequence(translator, node);
    }
}

Operand translate_operand(Translator *translator, const Node *node, const Type *type,
                          const char *wanted) {
    Operand operand = {.interval = interval_of(translator, node)};
    if (node->kind == NODE_VARIABLE && node->type != &type_nothing &&
        !is_character(translator, node) && !may_saturate(translator, node) &&
        !packed_as(translator, node)) {
        operand.text = translator_operand(translator, node->variable).text;
    } else if (node->kind == NODE_INTEGER) {
        operand.text = translate_integer(translator, node->integer);
    } else {
        const char *value = translate_value(translator, node, type);
        operand.text = declare_operand(translator, translate_type(type), wanted, value).text;
    }
    return operand;
}
