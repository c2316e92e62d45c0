#include "analysis/descent/tally.h"

// No case is split further once the ways of its choices multiply to more than this.
enum { MOST_WAYS = 32, MOST_CHOICES = 5 };

// The choices of one case are the digits of a counter, the last the lowest.
struct Choices {
    int made;
    int product;
    int taken[MOST_CHOICES];
    int ways[MOST_CHOICES];
};

CaseMark case_mark(const Tally *tally) {
    return (CaseMark){facts_mark(&tally->facts), tally->guards.count, tally->indexes.count,
                      tally->cuts.count, tally->is_impossible};
}

void case_release(Tally *tally, CaseMark mark) {
    facts_release(&tally->facts, mark.facts);
    tally->guards.count = mark.guard_count;
    tally->indexes.count = mark.index_count;
    tally->cuts.count = mark.cut_count;
    tally->is_impossible = mark.is_impossible;
}

int choose_case(Tally *tally, int ways) {
    Choices *choices = tally->choices;
    if (ways == 1) {
        return 0;
    }
    if (!choices || ways < 1 || ways > MOST_WAYS / choices->product) {
        return -1;
    }
    choices->product *= ways;
    choices->ways[choices->made] = ways;
    return choices->taken[choices->made++];
}

// Returns false after the last case.
static bool next_case(Choices *choices) {
    while (choices->made-- > 0) {
        if (++choices->taken[choices->made] < choices->ways[choices->made]) {
            return true;
        }
        choices->taken[choices->made] = 0;
    }
    return false;
}

unsigned in_all_cases(Tally *tally, unsigned (*study)(Tally *tally, const void *data),
                      const void *data) {
    Choices *outer = tally->choices;
    Choices choices = {0};
    CaseMark mark = case_mark(tally);
    unsigned results = 0;
    tally->choices = &choices;
    do {
        choices.made = 0;
        choices.product = 1;
        unsigned result = study(tally, data);
        results |= tally->is_impossible ? 0 : result;
        case_release(tally, mark);
    } while (tally->work_left >= 0 && next_case(&choices));
    tally->choices = outer;
    return results;
}

bool has_guard(const Tally *tally, const Node *condition, bool holds) {
    bool has = false;
    for (int64_t i = 0; i < tally->guards.count; i++) {
        has |=
            tally->guards.items[i].condition == condition && tally->guards.items[i].holds == holds;
    }
    return has;
}

bool has_membership(Tally *tally, const Node *item, const Node *list, bool holds) {
    const Node *test = shared_node(tally, (Node){NODE_CONTAINS, .type = &type_boolean},
                                   (const Node *[]){item, list}, 2);
    return has_guard(tally, test, holds);
}

const Node *choose_branch(Tally *tally, const Node *conditional) {
    int branch = choose_case(tally, 2);
    if (branch >= 0) {
        assume_guard(tally, conditional->children[0], branch == 0);
    }
    return branch < 0 ? NULL : conditional->children[1 + branch];
}

bool evidently_differ(Tally *tally, const Node *first, const Node *second) {
    bool differ = false;
    if (type_is_number(first->type) && type_is_number(second->type)) {
        Linear one = facts_linear(&tally->facts, first);
        Linear other = facts_linear(&tally->facts, second);
        differ =
            facts_show(&tally->facts, one, 1, other) || facts_show(&tally->facts, other, 1, one);
    }
    bool are_alike =
        first->kind == NODE_LIST && second->kind == NODE_LIST && first->count == second->count;
    for (int i = 0; are_alike && i < first->count; i++) {
        differ = differ || evidently_differ(tally, first->children[i], second->children[i]);
    }
    return differ;
}

static void test_inequality(void *data, Inequality wanted) {
    Tally *tally = data;
    Facts *facts = &tally->facts;
    tally->is_impossible |=
        !wanted.is_unequal && facts_show(facts, facts_linear(facts, wanted.high), 1 - wanted.gap,
                                         facts_linear(facts, wanted.low));
}

// Whether a condition is `x == x` or like `x in [x, y]`, or with `holds` false `x != x`.
static bool is_trivial(const Node *condition, bool holds) {
    const Node *const *sides = condition->children;
    bool is = condition->kind == NODE_COMPARE && sides[0] == sides[1] &&
              condition->operation == (holds ? OPERATION_EQUAL : OPERATION_UNEQUAL);
    bool seeks = holds && condition->kind == NODE_CONTAINS && sides[1]->kind == NODE_LIST;
    for (int i = 0; seeks && i < sides[1]->count; i++) {
        is |= sides[1]->children[i] == sides[0];
    }
    return is;
}

// An item that is compared is inside its list, and so is a slice that equals a literal.
static void assume_room(Tally *tally, const Node *test, bool holds) {
    Facts *facts = &tally->facts;
    const Node *part = test->kind == NODE_COMPARE ? test->children[0] : NULL;
    int64_t length = part && part->kind == NODE_INDEX;
    if (part && part->kind == NODE_SLICE && part->children[3]->kind == NODE_OMITTED &&
        test->operation == (holds ? OPERATION_EQUAL : OPERATION_UNEQUAL) &&
        test->children[1]->kind == NODE_STRING) {
        length = test->children[1]->string.list->length;
    }
    if (length > 0) {
        const Node *start = part->children[1];
        facts_add(facts, start->kind == NODE_OMITTED ? (Linear){0} : facts_linear(facts, start),
                  length, facts_length(facts, part->children[0]));
    }
}

void assume_guard(Tally *tally, const Node *condition, bool holds) {
    if (tally->work_left < 0) {
        return;
    }
    if (condition->kind == NODE_NOT || condition->kind == (holds ? NODE_AND : NODE_OR)) {
        for (int i = 0; i < condition->count; i++) {
            assume_guard(tally, condition->children[i], holds != (condition->kind == NODE_NOT));
        }
    } else if (condition->kind == NODE_AND || condition->kind == NODE_OR) {
        int deciding = choose_case(tally, condition->count);
        if (deciding >= 0) {
            assume_guard(tally, condition->children[deciding], holds);
        }
    } else {
        tally->is_impossible |=
            has_guard(tally, condition, !holds) || is_trivial(condition, !holds);
        condition_inequalities(condition, holds, test_inequality, tally);
        facts_assume(&tally->facts, condition, holds);
        assume_room(tally, condition, holds);
        (void)VECTOR_PUSH(tally->arena.task, &tally->guards, (Guard){condition, holds});
    }
}

bool is_within(Tally *tally, const Node *list, Linear place) {
    Facts *facts = &tally->facts;
    return facts_show(facts, (Linear){0}, 0, place) &&
           facts_show(facts, place, 1, facts_length(facts, list));
}

const Node *any_index(Tally *tally, const Node *list) {
    Facts *facts = &tally->facts;
    const Node *index = fresh_variable(tally, &type_integer);
    facts_add(facts, (Linear){0}, 0, facts_linear(facts, index));
    facts_add(facts, facts_linear(facts, index), 1, facts_length(facts, list));
    (void)VECTOR_PUSH(tally->arena.task, &tally->indexes, index);
    return index;
}

// The list of the state or the input whose items a loop goes through, or NULL.
static const Node *stored_list(const Node *source) {
    while (source_of_items(source)) {
        source = source_of_items(source);
    }
    bool is_stored = source->kind == NODE_VARIABLE || source->kind == NODE_INDEX;
    return is_stored && (source->type == &type_string || source->type->kind == TYPE_LIST) ? source
                                                                                          : NULL;
}

static const Substitution *enter_loop(Tally *tally, const Node *clause, const Substitution *names) {
    const Node *target = clause->children[0];
    const Node *source = inlined(tally, clause->children[1], names);
    if (tally->work_left < 0) {
        return names;
    }
    const Node *const *parts = source->children;
    int literal = source->kind == NODE_LIST ? choose_case(tally, source->count) : -1;
    if (literal >= 0) {
        return with_target(tally, target, parts[literal], names);
    }
    if (source->kind == NODE_COMPREHENSION) {
        const Substitution *inner = enter_clauses(tally, clauses_of(source), NULL);
        return with_target(tally, target, inlined(tally, parts[0], inner), names);
    }
    if (node_calls(source, BUILTIN_ENUMERATE) && target->count == 2 && stored_list(parts[0]) &&
        node_is_integer(parts[1], 0)) {
        const Node *index = any_index(tally, parts[0]);
        return with_target(tally, target->children[1], shared_item(tally, parts[0], index),
                           with_target(tally, target->children[0], index, names));
    }
    const Node *list = stored_list(source);
    if (list) {
        return with_target(tally, target, shared_item(tally, list, any_index(tally, list)), names);
    }
    names = with_fresh_target(tally, target, names);
    const Node *sides[] = {inlined(tally, target, names), source};
    const Node *loop = shared_node(tally, *clause, sides, 2);
    if (tally->work_left >= 0) {
        facts_assume_clause(&tally->facts, loop);
    }
    if (target->type == &type_integer) {
        (void)VECTOR_PUSH(tally->arena.task, &tally->indexes, sides[0]);
    }
    return names;
}

const Substitution *enter_clauses(Tally *tally, Clauses clauses, const Substitution *names) {
    for (int i = 0; i < clauses.count && tally->work_left >= 0; i++) {
        const Node *clause = clauses.items[i];
        const Node *const *sides = clause->children;
        if (clause->kind == NODE_FOR) {
            names = enter_loop(tally, clause, names);
        } else if (clause->kind == NODE_LET) {
            names = with_target(tally, sides[0], inlined(tally, sides[1], names), names);
        } else {
            assume_guard(tally, inlined(tally, sides[0], names), true);
        }
    }
    return names;
}
