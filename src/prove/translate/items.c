// Sequences of known length: making, indexing and rearranging them.
#include "prove/translate/translator.h"

#include "base/numbers.h"

enum { LONGEST_SORTED = 6 };

static Symbolic items_of(Translator *translator, const Node *node, const Scope *scope) {
    return as_items(translator, translate(translator, node, scope));
}

// That an index, which may count from the end, names this place.
static const Fact *names_place(Algebra *algebra, Term index, int place, int count) {
    const Fact *forward = term_compare_constant(algebra, OPERATION_EQUAL, index, place);
    return fact_or(&algebra->logic, forward,
                   term_compare_constant(algebra, OPERATION_EQUAL, index, place - count));
}

static Term checked_index(Translator *translator, const Node *node, const Scope *scope, int count) {
    Algebra *algebra = &translator->algebra;
    Term index = translate_number(translator, node, scope);
    const Fact *below = term_compare_constant(algebra, OPERATION_LESS, index, count);
    const Fact *above = term_compare_constant(algebra, OPERATION_AT_LEAST, index, -count);
    algebra_require(algebra, fact_and(&algebra->logic, below, above), "an index out of range");
    return index;
}

static Symbolic index_item(Translator *translator, const Node *node, const Scope *scope) {
    Algebra *algebra = &translator->algebra;
    Symbolic sequence = items_of(translator, node->children[0], scope);
    Term index = checked_index(translator, node->children[1], scope, sequence.count);
    if (sequence.count == 0) {
        return symbolic_declined(translator, "an index into an empty list");
    }
    bool string = node->children[0]->type->kind == TYPE_STRING;
    Symbolic item = sequence.items[0];
    int64_t constant = 0;
    if (term_as_constant(index, &constant)) {
        item = sequence.items[floor_remainder(constant, sequence.count)];
    } else if (string || type_is_number(node->type)) {
        Pieces pieces = {0};
        for (int i = 0; i < sequence.count; i++) {
            pieces_add_term(algebra, &pieces, names_place(algebra, index, i, sequence.count),
                            as_number(translator, sequence.items[i]));
        }
        item = symbolic_number(pieces_finish(algebra, &pieces));
    } else {
        for (int i = 1; i < sequence.count; i++) {
            item = symbolic_choose(translator, names_place(algebra, index, i, sequence.count),
                                   sequence.items[i], item);
        }
    }
    Symbolic *character = string ? symbolic_sequence(translator, 1, &sequence) : NULL;
    if (character) {
        *character = item;
    }
    return string ? sequence : item;
}

static Symbolic put_item(Translator *translator, const Node *node, const Scope *scope) {
    Symbolic old = items_of(translator, node->children[0], scope);
    Term index = checked_index(translator, node->children[1], scope, old.count);
    Symbolic item = translate(translator, node->children[2], scope);
    Symbolic sequence;
    Symbolic *items = symbolic_sequence(translator, old.count, &sequence);
    for (int i = 0; i < sequence.count; i++) {
        const Fact *here = names_place(&translator->algebra, index, i, old.count);
        items[i] = symbolic_choose(translator, here, item, old.items[i]);
    }
    return sequence;
}

static Symbolic list_items(Translator *translator, const Node *node, const Scope *scope) {
    Symbolic sequence;
    Symbolic *items = symbolic_sequence(translator, node->count, &sequence);
    for (int i = 0; i < sequence.count; i++) {
        items[i] = translate(translator, node->children[i], scope);
    }
    return sequence;
}

static Symbolic concatenate(Translator *translator, const Node *node, const Scope *scope) {
    Symbolic first = items_of(translator, node->children[0], scope);
    return symbolic_join(translator, first, items_of(translator, node->children[1], scope));
}

// Only with constant bounds and a positive step.
static Symbolic slice(Translator *translator, const Node *node, const Scope *scope) {
    Symbolic whole = items_of(translator, node->children[0], scope);
    int64_t bounds[] = {0, whole.count, 1};
    for (int i = 0; i < 3; i++) {
        const Node *bound = node->children[1 + i];
        if ((bound->kind != NODE_OMITTED &&
             !term_as_constant(translate_number(translator, bound, scope), &bounds[i])) ||
            bounds[2] <= 0) {
            return symbolic_declined(translator, "that slice");
        }
        if (i < 2) {
            bounds[i] = bounds[i] < 0 ? larger(bounds[i] + whole.count, 0)
                                      : smaller(bounds[i], whole.count);
        }
    }
    Symbolic sequence;
    int64_t count = bounds[1] > bounds[0] ? (bounds[1] - bounds[0] - 1) / bounds[2] + 1 : 0;
    Symbolic *items = symbolic_sequence(translator, count, &sequence);
    for (int i = 0; i < sequence.count; i++) {
        items[i] = whole.items[bounds[0] + i * bounds[2]];
    }
    return sequence;
}

static Symbolic sort(Translator *translator, Symbolic old) {
    if (old.count > LONGEST_SORTED) {
        return symbolic_declined(translator, "sorting so long a list");
    }
    Symbolic sequence;
    Symbolic *items = symbolic_sequence(translator, old.count, &sequence);
    for (int i = 0; i < sequence.count; i++) {
        items[i] = old.items[i];
        for (int j = i; j > 0; j--) {
            Symbolic left = items[j - 1];
            const Fact *ordered = symbolic_compare(translator, OPERATION_AT_MOST, left, items[j]);
            items[j - 1] = symbolic_choose(translator, ordered, left, items[j]);
            items[j] = symbolic_choose(translator, ordered, items[j], left);
        }
    }
    return sequence;
}

static Symbolic reverse(Translator *translator, Symbolic old) {
    Symbolic sequence;
    Symbolic *items = symbolic_sequence(translator, old.count, &sequence);
    for (int i = 0; i < sequence.count; i++) {
        items[i] = old.items[old.count - 1 - i];
    }
    return sequence;
}

static Symbolic enumerate(Translator *translator, const Node *node, const Scope *scope) {
    Symbolic old = items_of(translator, node->children[0], scope);
    Term start = translate_number(translator, node->children[1], scope);
    Symbolic sequence;
    Symbolic *items = symbolic_sequence(translator, old.count, &sequence);
    for (int i = 0; i < sequence.count; i++) {
        Symbolic *pair = symbolic_sequence(translator, 2, &items[i]);
        if (pair) {
            pair[0] = symbolic_number(term_times(&translator->algebra, start, 1, i));
            pair[1] = old.items[i];
        }
    }
    return sequence;
}

static Symbolic call(Translator *translator, const Node *node, const Scope *scope) {
    bool string = node->count > 0 && node->children[0]->type->kind == TYPE_STRING;
    if (node->builtin == BUILTIN_SORTED || node->builtin == BUILTIN_REVERSED) {
        Symbolic old = items_of(translator, node->children[0], scope);
        return node->builtin == BUILTIN_SORTED ? sort(translator, old) : reverse(translator, old);
    }
    if (node->builtin == BUILTIN_PUT && !string) {
        return put_item(translator, node, scope);
    }
    if (node->builtin == BUILTIN_ENUMERATE && !string) {
        return enumerate(translator, node, scope);
    }
    return symbolic_declined(translator, builtin_name(node->builtin));
}

Symbolic translate_items(Translator *translator, const Node *node, const Scope *scope) {
    switch (node->kind) {
    case NODE_LIST:
        return list_items(translator, node, scope);
    case NODE_INDEX:
        return index_item(translator, node, scope);
    case NODE_CONCATENATE:
        return concatenate(translator, node, scope);
    case NODE_SLICE:
        return slice(translator, node, scope);
    case NODE_BUILTIN:
        return call(translator, node, scope);
    default:
        return symbolic_declined(translator, "that kind of expression");
    }
}
