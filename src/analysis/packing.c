#include "analysis/packing.h"

#include "analysis/letters.h"
#include "analysis/list_changes.h"
#include "analysis/patterns.h"

enum {
    SHORT_WORD = 63,
    ROOMY_WORD = 52, // leaves room for a cell beside it in a hash table
    LONG_WORD = 127,
    MOST_ITEM_BITS = 30,
    MOST_PROBED_ITEMS = 4, // learning a pass tries each item in each cell
    // Each query may start again from another list, and lose what the others have solved.
    MOST_SUBLIST_QUERIES = 4,
};

// Variables of one domain, and what is known of all of them.
typedef struct {
    const Limits *limits;
    Packing packing; // without a kind
    Interval reached;
    End asked_length; // the longest
    End asked_total;  // the sum of the lengths
    End asked_high;
    End reached_sum; // the greatest of one list
    End least_item;  // of the domain
    Interval widths; // of rows of one length
    ListChanges changes;
    bool is_canon_sorted;
    Machine *machine;
} Group;

static const Bounds *bounds_at(const Domain *domain, int depth) {
    return depth < domain->depth ? &domain->lengths[depth] : &domain->items;
}

static bool is_same_domain(const Declaration *first, const Declaration *second) {
    bool same = first->variable.type == second->variable.type &&
                first->domain.depth == second->domain.depth;
    for (int depth = 0; same && depth <= first->domain.depth; depth++) {
        const Bounds *one = bounds_at(&first->domain, depth);
        const Bounds *other = bounds_at(&second->domain, depth);
        same = node_equal(one->low, other->low) && node_equal(one->high, other->high) &&
               node_equal(one->members, other->members);
    }
    return same;
}

static bool has_fixed_domain(const Game *game, const Declaration *declaration) {
    bool has = true;
    for (int i = 0; has && i < game->state_count; i++) {
        has = !domain_uses(&declaration->domain, &game->state[i].variable);
    }
    return has;
}

End asked_size(const Limits *limits, int variable) {
    Interval asked = interval_meet(limits->usage.asked[variable], limits->state[variable]);
    End size = 1;
    for (int depth = 0; depth < INTERVAL_DEPTH; depth++) {
        size = end_multiply(size, end_max(asked.lengths[depth], 1));
    }
    return size;
}

static bool has_rows_of_one_length(const Domain *domain) {
    return domain->depth == 2 && domain->lengths[1].low &&
           domain->lengths[1].low == domain->lengths[1].high;
}

static Group gather(const Game *game, Limits *limits, const Declaration *model) {
    Group group = {limits, .packing.model = model, .reached = EMPTY_INTERVAL,
                   .asked_high = -UNBOUNDED};
    for (int i = 0; i < game->state_count; i++) {
        if (is_same_domain(model, &game->state[i])) {
            Interval asked = interval_meet(limits->usage.asked[i], limits->state[i]);
            group.packing.variables |= UINT64_C(1) << i;
            group.reached = interval_hull(group.reached, limits->state[i]);
            group.asked_length = end_max(group.asked_length, asked.lengths[0]);
            group.asked_total = end_add(group.asked_total, asked.lengths[0]);
            group.asked_high = end_max(group.asked_high, asked.high);
            group.reached_sum = end_max(group.reached_sum, limits->descent.sums[i]);
        }
    }
    group.least_item = bounds_of_domain(&limits->analyser, model).low;
    if (has_rows_of_one_length(&model->domain)) {
        group.widths = bounds_of(&limits->analyser, model->domain.lengths[1].low);
    }
    group.changes = list_changes_find(game, group.packing.variables);
    group.is_canon_sorted = game->canon != NULL;
    return group;
}

static bool number_letters(const Group *group, const List *alphabet, Packing *packing) {
    uint64_t used = letters_in_play(group->machine, group->limits, packing->variables, alphabet);
    packing->has_letters = true;
    for (int i = 0; i < alphabet->length; i++) {
        bool is_new = used >> i & 1 || (i + 1 == alphabet->length && packing->count == 0);
        for (int j = 0; j < packing->count; j++) {
            is_new &= packing->letters[j] != alphabet->items[i].integer;
        }
        if (is_new) {
            packing->letters[packing->count++] = (int32_t)alphabet->items[i].integer;
        }
    }
    return packing->count > 0;
}

// Numbers the integers or letters of the domain. Returns false where they are too many.
static bool number_items(const Group *group, Packing *packing) {
    const Node *members = packing->model->domain.items.members;
    if (members) {
        return members->kind == NODE_STRING && members->string.list->length <= MOST_LETTERS &&
               number_letters(group, members->string.list, packing);
    }
    if (interval_is_empty(group->reached) || interval_magnitude(group->reached) >> MOST_ITEM_BITS) {
        return false;
    }
    packing->lowest = (int64_t)group->reached.low;
    packing->count = (int64_t)interval_count(group->reached);
    return true;
}

static bool take_digits(const Group *group, int most_bits, Packing *packing) {
    const Domain *domain = &group->packing.model->domain;
    *packing = group->packing;
    packing->is_grid = has_rows_of_one_length(domain);
    if ((domain->depth > 1 && !packing->is_grid) || !number_items(group, packing)) {
        return false;
    }
    packing->item_bits = (int)end_digits(end_max(packing->count - 1, 1), 2);
    End row_bits = end_multiply(packing->item_bits,
                                packing->is_grid ? end_max(group->reached.lengths[1], 1) : 1);
    End length = group->changes & LIST_GROWS ? group->reached.lengths[0] : group->asked_length;
    End bits = end_add(end_multiply(row_bits, end_max(length, 1)), 1);
    packing->kind = PACKING_DIGITS;
    packing->bits = (int)end_min(bits, LONG_WORD);
    if (bits <= ROOMY_WORD && group->reached.lengths[0] > length) { // room in case it does grow
        packing->bits += (ROOMY_WORD - packing->bits) / (int)row_bits * (int)row_bits;
    }
    packing->holds_all =
        (packing->bits - 1) / row_bits >= group->reached.lengths[0] &&
        (!packing->is_grid ||
         interval_covers(interval_between(1, group->reached.lengths[1]), group->widths));
    return bits <= most_bits;
}

static bool is_free_local(const Node *node, const void *whole) {
    return node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_LOCAL &&
           !node_binds(whole, node->variable);
}

// How many different lists one case may ask about.
static double count_asked_lists(const Group *group) {
    const Usage *usage = &group->limits->usage;
    bool vary = false;
    for (int64_t query = 0; query < usage->queries.count; query++) {
        for (uint64_t rest = group->packing.variables; rest; rest &= rest - 1) {
            const Node *list = usage->queries.items[query]->children[__builtin_ctzll(rest)];
            vary |= node_any(list, is_free_local, list);
        }
    }
    double count = 0;
    for (int query = 0; query < QUERY_KINDS; query++) {
        count += usage->asked_counts[query];
    }
    return vary ? count : fmin(count, (double)usage->queries.count);
}

static bool take_sublist(const Group *group, Packing *packing) {
    const Declaration *model = group->packing.model;
    const Type *item = type_stored_at(model->variable.type, 0);
    *packing = group->packing;
    packing->kind = PACKING_SUBLIST;
    packing->bits = (int)end_max(end_min(group->asked_total, LONG_WORD), 1);
    packing->holds_all = group->reached.lengths[1] <= MOST_POOLED;
    return group->changes == LIST_SHRINKS && model->variable.type != &type_string &&
           (!type_is_sequence(item) ||
            (item->kind != TYPE_TUPLE && !type_is_sequence(type_stored_at(item, 0)))) &&
           group->asked_total <= LONG_WORD && count_asked_lists(group) <= MOST_SUBLIST_QUERIES;
}

static bool stays_sorted(const Group *group) {
    return group->is_canon_sorted || (group->changes & ~LIST_SHRINKS) == LIST_IS_SORTED;
}

// Rules that add to a set first test that the item is not in it.
static bool take_set(const Group *group, const Game *game, Packing *packing) {
    const Domain *domain = &group->packing.model->domain;
    *packing = group->packing;
    packing->has_pairs = has_rows_of_one_length(domain) &&
                         domain->lengths[1].low->kind == NODE_INTEGER &&
                         domain->lengths[1].low->integer == 2;
    ListUses uses = list_uses_find(game, packing->variables);
    packing->ignores_order = group->is_canon_sorted || !(uses & USES_ORDER);
    if ((domain->depth > 1 && !packing->has_pairs) || domain->items.members ||
        !(uses & USES_MEMBERSHIP) || !(stays_sorted(group) || packing->ignores_order) ||
        !number_items(group, packing)) {
        return false;
    }
    End bits = (End)packing->count * (packing->has_pairs ? packing->count : 1);
    packing->kind = PACKING_SET;
    packing->bits = (int)end_min(bits, LONG_WORD);
    packing->holds_all = !(packing->variables & ~group->limits->descent.distinct);
    return bits <= LONG_WORD;
}

static bool take_multiset(const Group *group, Packing *packing) {
    const Domain *domain = &group->packing.model->domain;
    *packing = group->packing;
    packing->ignores_order = group->is_canon_sorted;
    packing->descends =
        !group->is_canon_sorted && (group->changes & ~LIST_SHRINKS) == LIST_DESCENDS;
    if (domain->depth > 1 || domain->items.members || !(stays_sorted(group) || packing->descends) ||
        interval_is_empty(group->reached) || group->reached.low < INT32_MIN ||
        group->reached.low > INT32_MAX) {
        return false;
    }
    End largest = end_add(end_max(group->asked_high, group->reached.low), -group->reached.low);
    End bits = end_add(largest, group->asked_length);
    End sure_bits = end_add(interval_count(group->reached), group->reached.lengths[0]);
    // Each item takes a bit, and only the greatest takes one for each value besides.
    sure_bits =
        group->least_item > 0 ? end_min(sure_bits, end_max(group->reached_sum, 1)) : sure_bits;
    // Where items merge, a total that needs a long word has too many partitions anyway.
    bool is_short = bits < SHORT_WORD || (group->reached.high > group->asked_high &&
                                          end_max(largest, group->asked_length) < SHORT_WORD);
    packing->kind = PACKING_MULTISET;
    packing->lowest = (int64_t)group->reached.low;
    packing->count = packing->bits = (int)end_min(sure_bits, is_short ? SHORT_WORD : LONG_WORD);
    packing->holds_all = packing->bits == sure_bits;
    return bits < LONG_WORD;
}

// Cases that share what is solved are better served by digits, which mean the same in all.
static bool choose_kind(const Group *group, const Game *game, Packing *packing) {
    bool shares = group->limits->cases > 1 && !group->limits->rules_use_input;
    return (shares && group->changes == LIST_SHRINKS && take_digits(group, SHORT_WORD, packing)) ||
           take_sublist(group, packing) || take_set(group, game, packing) ||
           take_multiset(group, packing) ||
           ((!group->is_canon_sorted || group->changes == LIST_SHRINKS) &&
            take_digits(group, LONG_WORD, packing));
}

// Whether `canon` sorts those variables and keeps the others, and no domain depends on their order.
static bool canon_only_sorts(const Game *game, const Packing *packing) {
    bool only_sorts = true;
    for (int i = 0; only_sorts && i < game->state_count; i++) {
        const Variable *variable = &game->state[i].variable;
        const Node *kept = game->canon[i];
        bool sorts = node_calls(kept, BUILTIN_SORTED);
        kept = sorts ? kept->children[0] : kept;
        only_sorts = sorts == packing_holds(packing, i) && kept->kind == NODE_VARIABLE &&
                     kept->variable == variable;
        for (int j = 0; sorts && j < game->state_count; j++) {
            only_sorts &= !domain_uses(&game->state[j].domain, variable);
        }
    }
    return only_sorts;
}

static void find_patterns(Machine *machine, Packing *packing) {
    const Game *game = machine_rules(machine);
    const Bounds *lengths = game->state[0].domain.lengths;
    if (packing->kind != PACKING_DIGITS || game->state_count > 1 || game->canon || !lengths->low ||
        lengths->low != lengths->high || packing->count > MOST_PROBED_ITEMS) {
        return;
    }
    for (int i = 0, found = 0; i < game->move_count && found < MOST_PATTERNS; i++) {
        const MoveRule *rule = &game->moves[i];
        int fixed = pattern_move_clauses(machine, rule);
        if (fixed > 0 && rule->clauses.count - fixed <= MOST_PATTERN_TESTS) {
            packing->patterns[found].rule = rule;
            packing->patterns[found++].fixed_clauses = fixed;
        }
    }
}

void packing_find(Machine *machine, Limits *limits, Packing *packing) {
    const Game *game = machine_rules(machine);
    *packing = (Packing){0};
    for (int i = 0; i < game->state_count; i++) {
        const Declaration *model = &game->state[i];
        if (model->domain.depth > 0 && has_fixed_domain(game, model) &&
            !packing_holds(packing, i)) {
            Group group = gather(game, limits, model);
            group.machine = machine;
            Packing found;
            if ((!game->canon || canon_only_sorts(game, &group.packing)) &&
                choose_kind(&group, game, &found) && found.bits > packing->bits) {
                *packing = found;
                packing->holds_all &= !limits->assumed;
            }
        }
    }
    find_patterns(machine, packing);
}
