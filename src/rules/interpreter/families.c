// Ranges, powers, squares, primes and Fibonacci numbers: walked and tested, but not built.
#include <math.h>

#include "rules/interpreter/interpreter.h"

enum { LONGEST_SIEVE_SEGMENT = 1 << 16 };

// The members of a family from `first` as far as `last`. For a range `step` is added each time, and
// may be negative; for powers it is the base.
typedef struct {
    Builtin kind;
    Value first;
    Value last;
    Value step;
} Family;

bool is_family(const Node *node) {
    return node->kind == NODE_RANGE || implementations[node_builtin(node)].walk == walk_family;
}

static bool describe_family(Machine *machine, const Node *node, Value *frame, Family *family) {
    Value arguments[3] = {{0}};
    if (!evaluate_arguments(machine, node, frame, arguments)) {
        return false;
    }
    Value one = integer_value(1);
    if (node->kind == NODE_RANGE) {
        *family = (Family){BUILTIN_STEPPED_RANGE, arguments[0], arguments[1], one};
        return true;
    }
    *family = (Family){node->builtin, one, arguments[node->count - 1], arguments[0]};
    if (node->builtin == BUILTIN_STEPPED_RANGE) {
        *family = (Family){node->builtin, arguments[0], arguments[1], arguments[2]};
        return apply_operation(machine, node, OPERATION_ADD, arguments[1],
                               integer_value(family->step.integer > 0 ? -1 : 1), &family->last);
    }
    if (node->builtin == BUILTIN_POWERS && family->step.integer == 1 && family->last.integer > 1) {
        family->last = one;
    }
    return true;
}

// Adds the primes of the next stretch of numbers to those that the machine knows.
static bool sieve_further(Machine *machine) {
    int64_t low = larger(machine->sieved, 2);
    int64_t length = smaller(low, LONGEST_SIEVE_SEGMENT);
    bool *composite = memory_allocate(machine->task, length, sizeof *composite);
    Integers *primes = &machine->primes;
    bool done = composite && VECTOR_RESERVE(machine->task, primes, primes->count + length);
    for (int64_t i = 0; done && i < primes->count; i++) {
        int64_t prime = primes->items[i];
        if (prime * prime >= low + length) {
            break;
        }
        for (int64_t offset = floor_remainder(-low, prime); offset < length; offset += prime) {
            composite[offset] = true;
        }
    }
    for (int64_t offset = 0; done && offset < length; offset++) {
        if (!composite[offset]) {
            primes->items[primes->count++] = low + offset;
        }
    }
    memory_free(composite);
    machine->sieved = done ? low + length : machine->sieved;
    return done;
}

// `last` may be a big integer: it compares as larger than any prime that a walk can reach.
static Flow walk_primes(Machine *machine, int64_t last, const Walk *how) {
    Flow flow = FLOW_CONTINUE;
    for (int64_t i = 0; flow == FLOW_CONTINUE; i++) {
        while (i == machine->primes.count) {
            if (!sieve_further(machine)) {
                return FLOW_FAILED;
            }
        }
        if (machine->primes.items[i] > last) {
            break;
        }
        flow = visit_item(machine, how, arena_mark(&machine->scratch),
                          integer_value(machine->primes.items[i]));
    }
    return flow;
}

// In both walks below, `change` is what the next step adds.
static Flow walk_small(Machine *machine, const Family *family, const Walk *how) {
    bool is_range = family->kind == BUILTIN_STEPPED_RANGE;
    int64_t member = family->first.integer;
    int64_t last = family->last.integer;
    int64_t change = is_range ? family->step.integer : 1;
    bool falling = change < 0;
    Flow flow = FLOW_CONTINUE;
    while (flow == FLOW_CONTINUE && (falling ? member >= last : member <= last)) {
        flow = visit_item(machine, how, arena_mark(&machine->scratch), integer_value(member));
        int64_t before = member;
        change += family->kind == BUILTIN_SQUARES ? 2 : 0;
        if (family->kind == BUILTIN_POWERS
                ? __builtin_mul_overflow(member, larger(family->step.integer, 2), &member)
                : __builtin_add_overflow(member, change, &member)) {
            break;
        }
        change = family->kind == BUILTIN_FIBONACCIS ? before : change;
    }
    return flow;
}

static Flow walk_big(Machine *machine, const Family *family, const Walk *how) {
    IntegerView views[2];
    mpz_srcptr last = integer_view(&views[0], WIDTH_EXACT, family->last);
    mpz_srcptr step = integer_view(&views[1], WIDTH_EXACT, family->step);
    mpz_t member;
    mpz_t change;
    mpz_init(member);
    mpz_init_set_ui(change, 1);
    integer_to_gmp(WIDTH_EXACT, family->first, member);
    if (family->kind == BUILTIN_STEPPED_RANGE) {
        mpz_set(change, step);
    }
    int direction = mpz_sgn(change);
    Flow flow = FLOW_CONTINUE;
    while (flow == FLOW_CONTINUE && direction * mpz_cmp(member, last) <= 0) {
        ArenaMark mark = arena_mark(&machine->scratch);
        Value item;
        flow = integer_from_gmp(&machine->scratch, member, &item) &&
                       task_charge(machine->task, (int64_t)mpz_size(member) / 8)
                   ? visit_item(machine, how, mark, item)
                   : FLOW_FAILED;
        if (family->kind == BUILTIN_POWERS) {
            mpz_mul(member, member, step);
        } else if (family->kind == BUILTIN_FIBONACCIS) {
            mpz_add(change, change, member);
            mpz_swap(change, member);
        } else {
            mpz_add_ui(change, change, family->kind == BUILTIN_SQUARES ? 2 : 0);
            mpz_add(member, member, change);
        }
    }
    mpz_clears(member, change, NULL);
    return flow;
}

// A lower bound for the number of members. Where the ends are big it says little, and the list is
// stopped as it grows.
static double least_length(const Machine *machine, const Family *family) {
    double last = (double)family->last.integer;
    switch (family->kind) {
    case BUILTIN_STEPPED_RANGE:
        if (is_big(machine, family->step) || is_big(machine, family->first)) {
            return 0;
        }
        return ((double)family->last.integer - (double)family->first.integer) /
               (double)family->step.integer;
    case BUILTIN_SQUARES:
        return last > 0 ? sqrt(last) - 1 : 0;
    case BUILTIN_PRIMES:
        return last > 16 ? last / log(last) : 0;
    default:
        return 0;
    }
}

static Flow walk_members(Machine *machine, const Node *node, const Family *family,
                         const Walk *how) {
    if (how->building && !allow_length(machine, node, how, least_length(machine, family))) {
        return FLOW_FAILED;
    }
    if (family->kind == BUILTIN_PRIMES) {
        return walk_primes(machine, family->last.integer, how);
    }
    if (is_big(machine, family->first) || is_big(machine, family->last) ||
        is_big(machine, family->step)) {
        return walk_big(machine, family, how);
    }
    return walk_small(machine, family, how);
}

Flow walk_family(Machine *machine, const Node *node, Value *frame, const Walk *how) {
    Family family;
    return describe_family(machine, node, frame, &family)
               ? walk_members(machine, node, &family, how)
               : FLOW_FAILED;
}

Flow walk_range_backwards(Machine *machine, const Node *range, Value *frame, const Walk *how) {
    Family family;
    if (!describe_family(machine, range, frame, &family)) {
        return FLOW_FAILED;
    }
    Family backwards = {family.kind, family.last, family.first, integer_value(-1)};
    return walk_members(machine, range, &backwards, how);
}

bool family_has_formula(const Node *node) {
    return node->kind == NODE_RANGE || node_calls(node, BUILTIN_STEPPED_RANGE) ||
           node_calls(node, BUILTIN_SQUARES);
}

bool family_length(Machine *machine, const Node *node, Value *frame, Value *length) {
    Family family;
    if (!describe_family(machine, node, frame, &family)) {
        return false;
    }
    IntegerView views[3];
    mpz_ptr count = machine->number;
    mpz_srcptr last = integer_view(&views[0], machine->width, family.last);
    mpz_set_ui(count, 0);
    if (family.kind == BUILTIN_STEPPED_RANGE) {
        mpz_sub(count, last, integer_view(&views[1], machine->width, family.first));
        mpz_fdiv_q(count, count, integer_view(&views[2], machine->width, family.step));
        mpz_add_ui(count, count, 1);
    } else if (mpz_sgn(last) > 0) {
        mpz_sqrt(count, last);
    }
    if (mpz_sgn(count) < 0) {
        mpz_set_ui(count, 0);
    }
    return charge_product(machine, last, last) && take_number(machine, node, length);
}

// Whether a number between the family's ends is a member. Primes are not tested here.
static bool is_member(Machine *machine, const Family *family, Value item) {
    IntegerView views[3];
    mpz_srcptr number = integer_view(&views[0], machine->width, item);
    mpz_srcptr step = integer_view(&views[1], machine->width, family->step);
    mpz_ptr work = machine->number;
    switch (family->kind) {
    case BUILTIN_STEPPED_RANGE:
        return family->step.integer == 1 ||
               mpz_congruent_p(number, integer_view(&views[2], machine->width, family->first),
                               step);
    case BUILTIN_SQUARES:
        return mpz_perfect_square_p(number);
    case BUILTIN_POWERS:
        if (item.integer == 1) {
            return true;
        }
        mpz_remove(work, number, step);
        return mpz_cmp_ui(work, 1) == 0;
    default:
        // Gessel's test: 5 n^2 + 4 or 5 n^2 - 4 is a square exactly for the Fibonacci numbers.
        mpz_mul(work, number, number);
        mpz_mul_ui(work, work, 5);
        mpz_add_ui(work, work, 4);
        if (mpz_perfect_square_p(work)) {
            return true;
        }
        mpz_sub_ui(work, work, 8);
        return mpz_perfect_square_p(work);
    }
}

bool family_contains(Machine *machine, const Node *node, Value *frame, Value item, bool *found) {
    Family family;
    if (!describe_family(machine, node, frame, &family)) {
        return false;
    }
    int direction = family.kind == BUILTIN_STEPPED_RANGE && family.step.integer < 0 ? -1 : 1;
    *found = direction * integer_compare(machine->width, family.first, item) <= 0 &&
             direction * integer_compare(machine->width, item, family.last) <= 0;
    if (*found && family.kind == BUILTIN_PRIMES) {
        return test_prime(machine, node, item, found);
    }
    *found = *found && is_member(machine, &family, item);
    IntegerView view;
    mpz_srcptr number = is_big(machine, item) ? integer_view(&view, WIDTH_EXACT, item) : NULL;
    return !number || charge_product(machine, number, number);
}
