// Walks sequences and clauses. A loop is unrolled where it is short or must be, and otherwise
// becomes a variable with a condition.
#include "prove/translate/window.h"

#include "base/numbers.h"
#include "prove/terms/digits.h"

enum { MOST_BRANCHES = 1 << 14, LONGEST_UNROLLED_SET = 12, LONGEST_UNROLLED_RANGE = 64 };

void branches_add(Translator *translator, BranchList *list, Branch branch) {
    Logic *logic = translator_logic(translator);
    if (list->count == MOST_BRANCHES) {
        algebra_decline(&translator->algebra, "so many kinds of move");
    } else if (branch.condition.may != logic->no && task_charge(logic->task, 4)) {
        (void)VECTOR_PUSH(logic->task, list, branch);
    }
}

Branches branches_finish(Translator *translator, BranchList *list) {
    Branches branches = {0};
    if (list->count > 0 && !translator_failed(translator)) {
        branches.items =
            arena_copy(translator->algebra.arena, list->items, list->count * sizeof(Branch));
        branches.count = branches.items ? (int)list->count : 0;
    }
    VECTOR_FREE(list);
    return branches;
}

static Branches declined_branches(Translator *translator, const char *what) {
    algebra_decline(&translator->algebra, what);
    return (Branches){0};
}

static Branches one_branch(Translator *translator, int variable, const Fact *condition, Term item) {
    BranchList list = {0};
    Variables variables = variables_with(translator_logic(translator), (Variables){0}, variable);
    branches_add(translator, &list,
                 (Branch){variables, truth_exactly(condition), symbolic_number(item), .picks = 0});
    return branches_finish(translator, &list);
}

// A long list of constants becomes one variable that ranges over them. False for any other items.
static bool walk_constant_set(Translator *translator, Symbolic sequence, Branches *branches) {
    Algebra *algebra = &translator->algebra;
    int64_t most = 0;
    for (int i = 0; i < sequence.count; i++) {
        int64_t constant = 0;
        if (sequence.items[i].kind != SYMBOLIC_NUMBER ||
            !term_as_constant(sequence.items[i].number, &constant) || constant < 0) {
            return false;
        }
        most = larger(most, constant);
    }
    int variable = algebra_variable(algebra, NULL, false, most);
    Term item = term_variable(algebra, variable);
    Pieces members = {0};
    for (int i = 0; i < sequence.count; i++) {
        const Fact *member = term_compare(algebra, OPERATION_EQUAL, item, sequence.items[i].number);
        (void)VECTOR_PUSH(algebra->logic.task, &members, (Piece){.guard = member});
    }
    for (int64_t gap = 1; gap < members.count; gap *= 2) {
        for (int64_t i = 0; i + gap < members.count; i += 2 * gap) {
            members.items[i].guard =
                fact_or(&algebra->logic, members.items[i].guard, members.items[i + gap].guard);
        }
    }
    const Fact *member = members.count > 0 ? members.items[0].guard : algebra->logic.no;
    *branches =
        one_branch(translator, variable, fact_named(&algebra->logic, "listed", member), item);
    VECTOR_FREE(&members);
    return true;
}

Branches symbolic_walk(Translator *translator, Symbolic sequence, bool string, Walk walk) {
    sequence = chain_as_items(translator, sequence);
    if (sequence.kind == SYMBOLIC_DEFERRED) {
        return translate_each_item(translator, sequence.node, sequence.scope, walk);
    }
    if (sequence.kind != SYMBOLIC_ITEMS) {
        return declined_branches(translator, "that use of a list");
    }
    Branches branches;
    if (walk == WALK_AS_SET && !string && sequence.count > LONGEST_UNROLLED_SET &&
        walk_constant_set(translator, sequence, &branches)) {
        return branches;
    }
    BranchList list = {0};
    for (int i = 0; i < sequence.count; i++) {
        Symbolic character = {.kind = SYMBOLIC_ITEMS, .items = &sequence.items[i], .count = 1};
        branches_add(translator, &list,
                     (Branch){.condition = truth_exactly(translator_logic(translator)->yes),
                              .item = string ? character : sequence.items[i]});
    }
    return branches_finish(translator, &list);
}

static bool has_tally(Algebra *algebra, Term term) {
    return term.count > 0 && digits_in_use(algebra, term.pieces[term.count - 1].value);
}

// From `first` by `step` as far as `last`, which may itself be an item.
static Branches walk_progression(Translator *translator, Term first, Term last, int64_t step,
                                 Walk walk) {
    Algebra *algebra = &translator->algebra;
    Operation within = step > 0 ? OPERATION_AT_MOST : OPERATION_AT_LEAST;
    Term span = term_sum(algebra, step > 0 ? last : first, -1, step > 0 ? first : last);
    int64_t low = 0;
    int64_t high = 0;
    int64_t most = term_range(algebra, span, &low, &high)
                       ? larger(high, 0) / (int64_t)magnitude(step)
                       : NO_BOUND;
    if (walk == WALK_IN_ORDER) {
        if (most == NO_BOUND || most > LONGEST_UNROLLED_RANGE) {
            return declined_branches(translator, "a sum or a list over so long a range");
        }
        BranchList list = {0};
        Term item = first;
        for (int64_t i = 0; i <= most; i++, item = term_times(algebra, item, 1, step)) {
            const Fact *present = term_compare(algebra, within, item, last);
            branches_add(
                translator, &list,
                (Branch){.condition = truth_exactly(present), .item = symbolic_number(item)});
        }
        algebra_require(algebra,
                        fact_not(&algebra->logic, term_compare(algebra, within, item, last)),
                        "a range that is not as short as it seems");
        return branches_finish(translator, &list);
    }
    if (step == 1 && term_is_natural(first)) {
        bool bounded = term_range(algebra, last, &low, &high);
        int variable = algebra_variable(algebra, NULL, false, bounded ? high : NO_BOUND);
        // A bit length can be compared only with another, so the item is made one too.
        Term item = has_tally(algebra, last)
                        ? term_linear(algebra, digits_length(algebra, variable))
                        : term_variable(algebra, variable);
        const Fact *begun = term_compare(algebra, OPERATION_AT_MOST, first, item);
        const Fact *present =
            fact_and(&algebra->logic, begun, term_compare(algebra, within, item, last));
        return one_branch(translator, variable, present, item);
    }
    int variable = algebra_variable(algebra, NULL, false, most);
    Term item = term_sum(algebra, first, step, term_variable(algebra, variable));
    return one_branch(translator, variable, term_compare(algebra, within, item, last), item);
}

static Branches walk_range(Translator *translator, const Node *node, const Scope *scope,
                           Walk walk) {
    Term first = translate_number(translator, node->children[0], scope);
    Term last = translate_number(translator, node->children[1], scope);
    int64_t step = 1;
    if (node->kind != NODE_RANGE) {
        if (!term_as_constant(translate_number(translator, node->children[2], scope), &step) ||
            step == 0) {
            return declined_branches(translator, "a range whose step varies");
        }
        last = term_times(&translator->algebra, last, 1, step > 0 ? -1 : 1);
    }
    return walk_progression(translator, first, last, step, walk);
}

static Branches walk_comprehension(Translator *translator, const Node *node, const Scope *scope,
                                   Walk walk) {
    Branches passes = translate_passes(translator, clauses_of(node), scope, walk);
    BranchList list = {0};
    for (int i = 0; i < passes.count; i++) {
        Branch branch = passes.items[i];
        const Fact *outer = translator_enter(translator, branch.condition.may);
        branch.item = translate(translator, node->children[0], branch.scope);
        translator->algebra.path = outer;
        branches_add(translator, &list, branch);
    }
    return branches_finish(translator, &list);
}

// Walks `a + b`, or `a if c else b`.
static Branches walk_both(Translator *translator, const Node *node, const Scope *scope, Walk walk) {
    Logic *logic = translator_logic(translator);
    bool conditional = node->kind == NODE_CONDITIONAL;
    Truth sides[] = {truth_exactly(logic->yes), truth_exactly(logic->yes)};
    if (conditional) {
        sides[0] = translate_truth(translator, node->children[0], scope);
        sides[1] = truth_not(logic, sides[0]);
    }
    BranchList list = {0};
    for (int side = 0; side < 2; side++) {
        if (sides[side].may == logic->no) {
            continue;
        }
        const Fact *outer = translator_enter(translator, sides[side].may);
        Branches branches =
            translate_each_item(translator, node->children[conditional + side], scope, walk);
        translator->algebra.path = outer;
        for (int i = 0; i < branches.count; i++) {
            Branch branch = branches.items[i];
            branch.condition = truth_and(logic, sides[side], branch.condition);
            branches_add(translator, &list, branch);
        }
    }
    return branches_finish(translator, &list);
}

static bool only_rearranges(const Node *node) {
    return node_calls(node, BUILTIN_SORTED) || node_calls(node, BUILTIN_REVERSED) ||
           node_calls(node, BUILTIN_DISTINCT);
}

static Branches walk_call(Translator *translator, const Node *node, const Scope *scope, Walk walk) {
    Branches branches;
    if (walk == WALK_AS_SET && (translator->view == VIEW_PRIME_COUNT
                                    ? factored_walk(translator, node, scope, &branches)
                                    : translator->view == VIEW_EXPONENTS &&
                                          exponents_walk(translator, node, scope, &branches))) {
        return branches;
    }
    if (walk == WALK_AS_SET && (family_walk(translator, node, scope, &branches) ||
                                numeral_walk(translator, node, scope, &branches))) {
        return branches;
    }
    Symbolic constant;
    if (translate_known_value(translator, node, scope, &constant)) {
        return symbolic_walk(translator, constant, false, walk);
    }
    return declined_branches(translator, "a sum or a list over a family of numbers");
}

Branches translate_each_item(Translator *translator, const Node *node, const Scope *scope,
                             Walk walk) {
    Symbolic constant;
    if (translator_failed(translator)) {
        return (Branches){0};
    }
    if (node->kind == NODE_RANGE || node_calls(node, BUILTIN_STEPPED_RANGE)) {
        return walk_range(translator, node, scope, walk);
    }
    if (node->kind == NODE_COMPREHENSION) {
        return translate_known_value(translator, node, scope, &constant)
                   ? symbolic_walk(translator, constant, false, walk)
                   : walk_comprehension(translator, node, scope, walk);
    }
    if (node->kind == NODE_CONDITIONAL || node->kind == NODE_CONCATENATE) {
        return walk_both(translator, node, scope, walk);
    }
    if (walk == WALK_AS_SET && only_rearranges(node)) {
        return translate_each_item(translator, node->children[0], scope, walk);
    }
    if (node_lists_numbers(node)) {
        return walk_call(translator, node, scope, walk);
    }
    return symbolic_walk(translator, translate(translator, node, scope),
                         node->type->kind == TYPE_STRING, walk);
}

static const Scope *bind_target(Translator *translator, const Scope *scope, const Node *target,
                                const Type *type, Symbolic value) {
    if (target->kind == NODE_VARIABLE) {
        return scope_with(translator, scope, target->variable, value);
    }
    value = as_items(translator, value);
    if (value.count != target->count || !type_is_sequence(type) || type->kind == TYPE_STRING) {
        algebra_decline(&translator->algebra, "that unpacking of a list");
        return scope;
    }
    for (int i = 0; i < value.count; i++) {
        scope = bind_target(translator, scope, target->children[i], type_stored_at(type, i),
                            value.items[i]);
    }
    return scope;
}

const Scope *scope_with_item(Translator *translator, const Scope *scope, const Node *loop,
                             Symbolic item) {
    const Type *type = loop->children[1]->type;
    type = type->kind == TYPE_STRING || type->count == 0 ? type : type->items[0];
    return bind_target(translator, scope, loop->children[0], type, item);
}

const Scope *scope_with_lets(Translator *translator, const Scope *scope, Clauses lets) {
    for (int i = 0; i < lets.count; i++) {
        const Node *source = lets.items[i]->children[1];
        scope = bind_target(translator, scope, lets.items[i]->children[0], source->type,
                            translate(translator, source, scope));
    }
    return scope;
}

static bool is_short_range(Translator *translator, const Node *range, const Scope *scope) {
    Term first = translate_number(translator, range->children[0], scope);
    Term last = translate_number(translator, range->children[1], scope);
    int64_t span = 0;
    return term_as_constant(term_sum(&translator->algebra, last, -1, first), &span) &&
           span <= FARTHEST_SLOT;
}

// In a window, a loop over a few numbers is unrolled, since they may be distances between items.
static Branches walk_in_window(Translator *translator, const Node *loop, const Scope *scope,
                               Walk walk) {
    const Node *source = loop->children[1];
    Window *window = translator->window;
    if (loop != window->pick) {
        bool few = source->kind == NODE_RANGE && is_short_range(translator, source, scope);
        return translate_each_item(translator, source, scope, few ? WALK_IN_ORDER : walk);
    }
    ListView view = view_of(translator, source, scope);
    if (view.chain != window->position) {
        return declined_branches(translator, "that loop over a list");
    }
    ViewItem picked = view_item(translator, &view, window->picked);
    BranchList list = {0};
    branches_add(translator, &list,
                 (Branch){.condition = truth_exactly(picked.kept), .item = picked.item});
    return branches_finish(translator, &list);
}

// Only a move's own clauses pick an item of a bag: no expression is being translated then.
static Branches walk_loop(Translator *translator, const Node *source, const Scope *scope,
                          Walk walk) {
    Bag *bag = translator->bag;
    BagPass pass;
    if (!bag || !bag->picking || translator->depth > 0 ||
        !bag_walk(translator, source, scope, bag->picked, &pass)) {
        return translate_each_item(translator, source, scope, walk);
    }
    // There is one variable for the picked item, so a second pick would be taken for the same item.
    if (translator->algebra.picked) {
        return declined_branches(translator, "a move that picks two items of a list");
    }
    BranchList list = {0};
    branches_add(
        translator, &list,
        (Branch){.condition = truth_exactly(pass.condition), .item = pass.item, .picks = 1});
    return branches_finish(translator, &list);
}

// Adds the passes that come from one pass through the clauses before this one.
static void pass_clause(Translator *translator, const Node *clause, const Node *next, Branch pass,
                        Walk walk, BranchList *list) {
    Logic *logic = translator_logic(translator);
    if (clause->kind == NODE_IF) {
        Truth condition = translate_truth(translator, clause->children[0], pass.scope);
        pass.condition = truth_and(logic, pass.condition, condition);
        branches_add(translator, list, pass);
        return;
    }
    const Node *target = clause->children[0];
    const Node *source = clause->children[1];
    if (clause->kind == NODE_LET) {
        Symbolic value = translate(translator, source, pass.scope);
        pass.scope = bind_target(translator, pass.scope, target, source->type, value);
        branches_add(translator, list, pass);
        return;
    }
    Branches items;
    if (translator->window) {
        items = walk_in_window(translator, clause, pass.scope, walk);
    } else if (walk != WALK_AS_SET ||
               !factored_trial_walk(translator, clause, next, pass.scope, &items)) {
        items = walk_loop(translator, source, pass.scope, walk);
    }
    for (int i = 0; i < items.count; i++) {
        Branch item = items.items[i];
        item.variables = variables_join(logic, pass.variables, item.variables);
        item.condition = truth_and(logic, pass.condition, item.condition);
        item.scope = scope_with_item(translator, pass.scope, clause, item.item);
        item.picks += pass.picks;
        branches_add(translator, list, item);
    }
}

Branches translate_passes(Translator *translator, Clauses clauses, const Scope *scope, Walk walk) {
    Branch start = {.condition = truth_exactly(translator_logic(translator)->yes), .scope = scope};
    BranchList list = {0};
    branches_add(translator, &list, start);
    Branches passes = branches_finish(translator, &list);
    bool picked = translator->algebra.picked;
    for (int clause = 0; clause < clauses.count; clause++) {
        for (int i = 0; i < passes.count; i++) {
            const Fact *outer = translator_enter(translator, passes.items[i].condition.may);
            translator->algebra.picked = picked || passes.items[i].picks > 0;
            pass_clause(translator, clauses.items[clause],
                        clause + 1 < clauses.count ? clauses.items[clause + 1] : NULL,
                        passes.items[i], walk, &list);
            translator->algebra.picked = picked;
            translator->algebra.path = outer;
        }
        passes = branches_finish(translator, &list);
    }
    return passes;
}

Truth translate_membership(Translator *translator, Symbolic item, const Node *sequence,
                           const Scope *scope) {
    Logic *logic = translator_logic(translator);
    Truth found = truth_exactly(logic->no);
    if (sequence->type->kind == TYPE_STRING && (item.kind != SYMBOLIC_ITEMS || item.count != 1)) {
        algebra_decline(&translator->algebra, "a search for part of a string");
        return found;
    }
    if (sequence->kind == NODE_RANGE) {
        for (int i = 0; i < 2; i++) {
            Symbolic end = translate(translator, sequence->children[i], scope);
            Operation outside = i == 0 ? OPERATION_LESS : OPERATION_GREATER;
            found.may = fact_or(logic, found.may, symbolic_compare(translator, outside, item, end));
        }
        return truth_exactly(fact_not(logic, found.may));
    }
    // Comparing with each item lets tests of one remainder merge.
    Walk walk = sequence->kind == NODE_LIST ? WALK_IN_ORDER : WALK_AS_SET;
    Branches branches = translate_each_item(translator, sequence, scope, walk);
    for (int i = 0; i < branches.count; i++) {
        Branch branch = branches.items[i];
        const Fact *same = symbolic_compare(translator, OPERATION_EQUAL, item, branch.item);
        Truth here =
            truth_exists(logic, branch.variables, truth_where(logic, same, branch.condition));
        found = truth_or(logic, found, here);
    }
    return found;
}
