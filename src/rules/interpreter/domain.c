// Tests values against their domains, and says why one is outside.
#include <inttypes.h>

#include "base/effort.h"
#include "rules/interpreter/interpreter.h"

// A test of one value. Where it is outside, `level` and `culprit` say which part is at fault: the
// length at a level below the domain's depth, or an item at that depth.
typedef struct {
    Machine *machine;
    const Domain *domain;
    const Value *frame;
    bool inside;
    int level;
    const Type *culprit_type;
    Value culprit;
    // The bounds of the items, each evaluated when an item first needs it.
    bool knows_end[2];
    Value ends[2];
} Test;

static bool within_ends(Machine *machine, const Bounds *bounds, const Value *frame, Value number,
                        bool *inside) {
    Value end;
    *inside = true;
    if (bounds->low) {
        if (!evaluate(machine, bounds->low, frame, &end)) {
            return false;
        }
        *inside = integer_compare(machine->width, end, number) <= 0;
    }
    if (bounds->high && *inside) {
        if (!evaluate(machine, bounds->high, frame, &end)) {
            return false;
        }
        *inside = integer_compare(machine->width, number, end) <= 0;
    }
    return true;
}

static bool test_integer(Test *test, Value item) {
    const Node *nodes[] = {test->domain->items.low, test->domain->items.high};
    test->inside = true;
    for (int i = 0; i < 2 && test->inside; i++) {
        if (!nodes[i]) {
            continue;
        }
        if (!test->knows_end[i] &&
            !evaluate(test->machine, nodes[i], test->frame, &test->ends[i])) {
            return false;
        }
        test->knows_end[i] = true;
        int order = integer_compare(test->machine->width, item, test->ends[i]);
        test->inside = i == 0 ? order >= 0 : order <= 0;
    }
    return true;
}

// Runs a routine that gives a boolean. A membership test finds `item` in register 1.
static bool run_test_routine(Machine *machine, RoutineKind kind, const void *source,
                             const Value *frame, const Value *item, bool *holds) {
    ArenaMark mark = arena_mark(&machine->scratch);
    Run run;
    bool done = start_run(machine, routine_for(machine, kind, source), frame, WHOLE_FRAME, 0, &run);
    if (done && item) {
        run.registers[1] = *item;
    }
    done = done && execute(machine, &run, run.routine->code) != FLOW_FAILED;
    *holds = done && run.result.integer;
    arena_release(&machine->scratch, mark);
    return done;
}

static bool test_membership(Test *test, const Type *type, Value item) {
    Machine *machine = test->machine;
    const Node *members = test->domain->items.members;
    if (members->type->kind != TYPE_TUPLE) {
        return run_test_routine(machine, ROUTINE_MEMBERSHIP, members, test->frame, &item,
                                &test->inside);
    }
    // The items of a tuple may each have a narrower type than the one that they are compared in.
    Value tuple;
    int64_t place = -1;
    bool done = evaluate(machine, members, test->frame, &tuple) &&
                find_item(machine, type, tuple.list, item, &place);
    test->inside = place >= 0;
    return done;
}

// How many characters at the start of a string are in ASCII and in the alphabet.
static int64_t count_ascii_members(const List *alphabet, const List *string) {
    bool is_member[ASCII_END] = {0};
    for (int64_t i = 0; i < alphabet->length && i < ASCII_END; i++) {
        if (alphabet->items[i].integer < ASCII_END) {
            is_member[alphabet->items[i].integer] = true;
        }
    }
    int64_t count = 0;
    while (count < string->length && string->items[count].integer < ASCII_END &&
           is_member[string->items[count].integer]) {
        count++;
    }
    return count;
}

static bool test_characters(Test *test, const List *string) {
    Value alphabet;
    if (!evaluate(test->machine, test->domain->items.members, test->frame, &alphabet)) {
        return false;
    }
    int64_t plain = count_ascii_members(alphabet.list, string);
    task_spend(test->machine->task, plain / 16);
    for (int64_t i = plain; i < string->length; i++) {
        int64_t place = 0;
        while (place < alphabet.list->length &&
               alphabet.list->items[place].integer != string->items[i].integer) {
            place++;
        }
        if (!task_charge(test->machine->task, (i % 8 == 7) + place / 32)) {
            return false;
        }
        if (place == alphabet.list->length) {
            test->inside = false;
            test->level = test->domain->depth;
            test->culprit_type = &type_string;
            return make_view(test->machine, string, i, 1, &test->culprit);
        }
    }
    return true;
}

static bool test_level(Test *test, int level, const Type *type, Value value) {
    Machine *machine = test->machine;
    const Domain *domain = test->domain;
    const Node *members = domain->items.members;
    bool alphabet = members && members->type == &type_string;
    test->level = level;
    test->culprit_type = type;
    test->culprit = value;
    if (level == domain->depth && alphabet) {
        test->inside = value.list->length == 1;
        return !test->inside || test_characters(test, value.list);
    }
    if (level == domain->depth) {
        return members ? test_membership(test, type, value) : test_integer(test, value);
    }
    const List *list = value.list;
    bool done = within_ends(machine, &domain->lengths[level], test->frame,
                            integer_value(list->length), &test->inside);
    if (alphabet && level == domain->depth - 1) {
        return done && (!test->inside || test_characters(test, list));
    }
    for (int64_t i = 0; done && test->inside && i < list->length; i++) {
        done = test_level(test, level + 1, type->items[0], list->items[i]);
    }
    return done && task_charge(machine->task, list->length / 4 + (level > 0));
}

bool variable_in_domain(Machine *machine, const Value *state, int index, bool *inside) {
    const Declaration *declaration = &machine->game->state[index];
    Test test = {.machine = machine, .domain = &declaration->domain, .frame = state};
    bool done = test_level(&test, 0, declaration->variable.type, state[index]);
    *inside = test.inside;
    return done;
}

// Lists that share their items can be vastly larger than their memory, so a test charges as it
// goes.
enum { MOST_UNCHARGED_STEPS = 1 << 16 };

static inline bool items_fit(const ListBounds *bounds, const List *list, int64_t *steps) {
    const int *ends = bounds->ends + 2 * bounds->depth;
    int64_t first = bounds->registers[ends[0]].integer;
    int64_t second = bounds->registers[ends[1]].integer;
    bool fits = true;
    if (bounds->has_alphabet) {
        for (int64_t i = 0; i < list->length; i++) {
            uint64_t code = list->items[i].integer;
            fits &= (code < ASCII_END) & ((uint64_t)(code < 64 ? first : second) >> code % 64);
        }
        *steps += list->length >> 3;
        return fits;
    }
    for (int64_t i = 0; i < list->length; i++) {
        fits &= (uint64_t)list->items[i].integer - first <= (uint64_t)second - first;
    }
    *steps += (list->length >> 2) + (bounds->depth > 1);
    return list->length == 0 || (fits && first <= second);
}

static inline bool length_fits(const ListBounds *bounds, int level, const List *list) {
    const int *ends = bounds->ends + 2 * level;
    return bounds->registers[ends[0]].integer <= list->length &&
           list->length <= bounds->registers[ends[1]].integer;
}

// For a list at a level whose items are lists too.
static bool lists_fit(const ListBounds *bounds, int level, const List *list, int64_t *steps) {
    *steps += (list->length >> 2) + (level > 0);
    for (int64_t i = 0; i < list->length; i++) {
        const List *item = list->items[i].list;
        if (!length_fits(bounds, level + 1, item) ||
            !(level + 2 == bounds->depth ? items_fit(bounds, item, steps)
                                         : lists_fit(bounds, level + 1, item, steps))) {
            return false;
        }
        if (*steps > MOST_UNCHARGED_STEPS) {
            if (!task_charge(bounds->task, *steps)) {
                return false;
            }
            *steps = 0;
        }
    }
    return true;
}

bool list_fits(const ListBounds *bounds, const List *list, int64_t *steps) {
    return length_fits(bounds, 0, list) && (bounds->depth == 1 ? items_fit(bounds, list, steps)
                                                               : lists_fit(bounds, 0, list, steps));
}

bool state_in_domain(Machine *machine, const Value *state, bool *inside) {
    return run_test_routine(machine, ROUTINE_DOMAIN, machine->game, state, NULL, inside);
}

bool machine_has_state(Machine *machine, const Value *state, bool *inside) {
    ArenaMark mark = arena_mark(&machine->scratch);
    bool done = state_in_domain(machine, state, inside);
    Machine *twin = done ? NULL : exact_twin(machine);
    const Value *wide = twin ? widen_state(machine, state, machine->game->state_count) : NULL;
    done = locate_fault(machine, wide ? machine_has_state(twin, wide, inside) : done, state, 0);
    arena_release(&machine->scratch, mark);
    return done;
}

// A bound's value for a message; NULL for an open end.
static const char *show_bound(const Test *test, const Node *node) {
    Value value;
    if (!node) {
        return NULL;
    }
    return evaluate(test->machine, node, test->frame, &value)
               ? show_value(test->machine, node->type, value)
               : "";
}

// Words such as "in 1..5", "3" or "0 or more".
static const char *show_bounds(const Test *test, const Bounds *bounds) {
    Arena *scratch = &test->machine->scratch;
    const char *low = show_bound(test, bounds->low);
    const char *high = show_bound(test, bounds->high);
    const char *words = NULL;
    if (bounds->members && is_family(bounds->members)) {
        words = arena_format(scratch, "in the %s of its domain",
                             builtin_name(bounds->members->builtin));
    } else if (bounds->members) {
        words = arena_format(scratch, "in %s", show_bound(test, bounds->members));
    } else if (bounds->low == bounds->high) {
        words = low;
    } else {
        words = high ? arena_format(scratch, "in %s..%s", low, high)
                     : arena_format(scratch, "%s or more", low);
    }
    return words ? words : "";
}

static bool refuse(const Test *test, const char *name) {
    Machine *machine = test->machine;
    const Domain *domain = test->domain;
    if (test->level < domain->depth) {
        return task_invalid(machine->task, NOWHERE,
                            "%s%.60s has length %" PRId64 ", but that must be %s",
                            test->level > 0 ? "an item of " : "", name, test->culprit.list->length,
                            show_bounds(test, &domain->lengths[test->level]));
    }
    const char *shown = show_value(machine, test->culprit_type, test->culprit);
    const char *bounds = show_bounds(test, &domain->items);
    if (domain->depth == 0) {
        return task_invalid(machine->task, NOWHERE,
                            "%.60s = %s is outside its domain: it must be %s", name, shown, bounds);
    }
    return task_invalid(machine->task, NOWHERE,
                        "%.60s holds %s, which is outside its domain: each item must be %s", name,
                        shown, bounds);
}

// Without `inside`, a value outside the domain is an error.
static bool run_test(Machine *machine, const Declaration *declaration, const Value *state,
                     Value value, bool *inside) {
    const Variable *variable = &declaration->variable;
    int known = state ? variable->slot : 0;
    ArenaMark mark = arena_mark(&machine->scratch);
    Value *frame = open_frame(machine, machine->game->slot_count, NULL, 0);
    for (int i = 0; frame && i < known; i++) {
        frame[i] = state[i];
    }
    Test test = {.machine = machine, .domain = &declaration->domain, .frame = frame};
    bool done = frame && test_level(&test, 0, variable->type, value) &&
                (inside || test.inside || refuse(&test, variable->name));
    if (inside) {
        *inside = test.inside;
    }
    Machine *twin = done ? NULL : exact_twin(machine);
    const Value *wide = twin ? widen_state(machine, state, known) : NULL;
    if (wide && widen(machine, variable->type, value, &value)) {
        done = run_test(twin, declaration, state ? wide : NULL, value, inside);
    }
    arena_release(&machine->scratch, mark);
    return locate_fault(machine, done, NULL, 0);
}

bool machine_in_domain(Machine *machine, const Declaration *declaration, const Value *state,
                       Value value, bool *inside) {
    return run_test(machine, declaration, state, value, inside);
}

bool machine_require_domain(Machine *machine, const Declaration *declaration, const Value *state,
                            Value value) {
    return run_test(machine, declaration, state, value, NULL);
}

bool machine_require_state(Machine *machine, const Value *state) {
    bool inside = false;
    if (state_in_domain(machine, state, &inside) && inside) {
        return true;
    }
    // The slower tests below find any fault again, and say which variable it is in.
    machine->faulted = false;
    task_forgive_invalid(machine->task);
    bool done = !task_failed(machine->task);
    for (int i = 0; done && i < machine->game->state_count; i++) {
        done = machine_require_domain(machine, &machine->game->state[i], state, state[i]);
    }
    return done;
}

static Flow stop_at_once(void *data, Value item) {
    (void)data;
    (void)item;
    return FLOW_STOP;
}

// Whether bounds are known to admit no value, or none from `least` on where that is given. Bounds
// that use the state or a parameter without a value, or that fail, are not known to.
static bool admits_none(const Test *test, const Bounds *bounds, const Value *least) {
    Machine *machine = test->machine;
    const Node *parts[] = {bounds->low, bounds->high, bounds->members};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (node_uses_position(parts[i])) {
            return false;
        }
    }
    Allowance outer = task_begin_attempt(machine->task, EMPTINESS_STEPS);
    Value high;
    bool inside = true;
    if (bounds->members) {
        inside = machine_walk_in(machine, bounds->members, (Value *)test->frame, stop_at_once,
                                 NULL) != FLOW_CONTINUE;
    } else if (bounds->high && evaluate(machine, bounds->high, test->frame, &high) &&
               within_ends(machine, bounds, test->frame, high, &inside)) {
        inside = inside && (!least || high.integer >= least->integer);
    }
    machine->faulted = false;
    task_forgive_invalid(machine->task);
    return task_end_attempt(machine->task, outer) && !inside;
}

bool require_inhabited(Machine *machine, const Declaration *declaration) {
    const Domain *domain = &declaration->domain;
    ArenaMark mark = arena_mark(&machine->scratch);
    Test test = {.machine = machine,
                 .frame = open_frame(machine, machine->game->slot_count, NULL, 0)};
    for (int level = 0; level <= domain->depth && !task_failed(machine->task); level++) {
        bool is_length = level < domain->depth;
        const Bounds *bounds = is_length ? &domain->lengths[level] : &domain->items;
        if (admits_none(&test, bounds, is_length ? &(Value){0} : NULL)) {
            task_record(machine->task, FAILURE_INVALID, declaration->place,
                        "the domain of %.60s is empty: no %s is %s%s", declaration->variable.name,
                        is_length   ? "length"
                        : level > 0 ? "item"
                                    : "value",
                        show_bounds(&test, bounds),
                        declaration->origin == ORIGIN_READ ? ", so no input fits" : "");
        } else if (is_length && admits_none(&test, bounds, &(Value){1})) {
            break; // the list is always empty, so it needs no items
        }
    }
    arena_release(&machine->scratch, mark);
    return !task_failed(machine->task);
}
