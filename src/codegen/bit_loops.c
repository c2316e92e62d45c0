// Loops over a range whose conditions accept only some bits of a mask, or only its submasks.
#include "analysis/bits.h"
#include "codegen/writer.h"

enum { HIGHEST_BIT = 62 };

// Goes through the conjuncts of the `if` clauses after a loop.
typedef struct {
    Clauses clauses;
    int clause;
    int part;
} Conjuncts;

// NULL at the end.
static const Node *present_conjunct(const Conjuncts *rest) {
    const Node *filter =
        rest->clause < rest->clauses.count ? rest->clauses.items[rest->clause] : NULL;
    const Node *condition = filter && filter->kind == NODE_IF ? filter->children[0] : NULL;
    return condition && condition->kind == NODE_AND ? condition->children[rest->part] : condition;
}

static void take_conjunct(Conjuncts *rest) {
    const Node *condition = rest->clauses.items[rest->clause]->children[0];
    rest->part = condition->kind == NODE_AND ? (rest->part + 1) % condition->count : 0;
    rest->clause += rest->part == 0;
}

static const char *mask_text(Translator *translator, BitTest test) {
    return translator_format(translator, "%s%s", test.is_set ? "" : "~(Int)",
                             integer_text(translator, test.mask, BINDS_UNARY));
}

static const char *plus(Translator *translator, const char *sum, int64_t offset) {
    return offset == 0 ? sum
                       : translator_format(translator, "%s %c %d", sum, offset < 0 ? '-' : '+',
                                           (int)(offset < 0 ? -offset : offset));
}

// For `for i in range(N) if m >> i & 1`, with any further tests of the same bit.
static bool open_bits(Translator *translator, const Node *loop, Conjuncts *rest) {
    const Variable *variable = loop->children[0]->variable;
    const Node *range = loop->children[1];
    Interval places = interval_of_items(translator, range);
    const char *masks = "";
    int64_t offset = 0;
    BitTest test = {0};
    while (present_conjunct(rest) && node_tests_bit_at(present_conjunct(rest), variable, &test) &&
           (!*masks || test.place.offset == offset) &&
           interval_covers(interval_between(-test.place.offset, HIGHEST_BIT - test.place.offset),
                           places)) {
        offset = test.place.offset;
        masks = translator_format(translator, "%s%s & ", masks, mask_text(translator, test));
        take_conjunct(rest);
    }
    if (!*masks) {
        return false;
    }
    const char *ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] =
            range->children[i]->kind == NODE_INTEGER && range->children[i]->integer / 64 == 0
                ? translate_integer(translator, range->children[i]->integer + offset)
            : offset == 0
                ? translate_value(translator, range->children[i], &type_integer)
                : plus(translator, integer_text(translator, range->children[i], BINDS_SUM), offset);
    }
    if (translator->dialect.hosted && !translator->is_prepaid) {
        translator_line(translator, "SPEND(%d);", (int)interval_count(places));
    }
    const char *bits = name_in_next_block(translator, "bits");
    translator_open_loop(
        translator,
        translator_format(translator, "for (Int %s = %sbits_between(%s, %s); %s; %s &= %s - 1)",
                          bits, masks, ends[0], ends[1], bits, bits, bits));
    const char *lowest = translator_format(translator, "__builtin_ctzll(%s)", bits);
    Operand place =
        declare_operand(translator, "Int", variable->name, plus(translator, lowest, -offset));
    place.interval = places;
    translator_bind(translator, variable, place);
    return true;
}

// For `for s in 1..m if s & m == s`, and for `if s & m == 0`.
static bool open_submasks(Translator *translator, const Node *loop, Conjuncts *rest) {
    const Variable *variable = loop->children[0]->variable;
    const Node *range = loop->children[1];
    const Node *first = range->children[0];
    BitTest test = {0};
    if (translator->dialect.wide || !present_conjunct(rest) ||
        !node_tests_submask(present_conjunct(rest), loop->children[0], &test) ||
        first->kind != NODE_INTEGER || first->integer < 0 || first->integer > 1) {
        return false;
    }
    take_conjunct(rest);
    Interval interval = interval_of_items(translator, range);
    const char *last =
        translate_operand(translator, range->children[1], &type_integer, "last").text;
    const char *allowed =
        declare_operand(translator, "Int", "allowed", mask_text(translator, test)).text;
    const char *name = name_in_next_block(translator, variable->name);
    translator_open_loop(
        translator,
        translator_format(
            translator, "for (Int %s = %s; %s >= 0 && %s <= %s; %s = next_submask(%s, %s))", name,
            first->integer ? translator_format(translator, "next_submask(0, %s)", allowed) : "0",
            name, name, last, name, name, allowed));
    if (translator->dialect.hosted && !translator->is_prepaid) {
        translator_line(translator, "SPEND(1);");
    }
    translator_bind(translator, variable, (Operand){.text = name, .interval = interval});
    return true;
}

int open_bit_loop(Translator *translator, Clauses clauses) {
    const Node *loop = clauses.items[0];
    Conjuncts rest = {clauses, 1, 0};
    if (translator->dialect.python || loop->kind != NODE_FOR ||
        loop->children[0]->kind != NODE_VARIABLE || loop->children[1]->kind != NODE_RANGE ||
        !(open_bits(translator, loop, &rest) || open_submasks(translator, loop, &rest))) {
        return 0;
    }
    for (; rest.part > 0; take_conjunct(&rest)) {
        translator_line(translator, "if (%s) {",
                        translate_condition(translator, present_conjunct(&rest)));
    }
    return rest.clause;
}
