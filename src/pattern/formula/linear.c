// Forms, and how least squares finds them. Parts are picked one at a time, each the one that leaves
// the least unexplained. Once the fit is exact, any that were picked in error have the factor 0.
#include "pattern/formula/linear.h"

#include <math.h>

#include "base/numbers.h"

enum {
    LARGEST_DIVISOR = 4,
    LARGEST_FACTOR = 1000,
    ROWS_A_PART = 3, // with fewer, almost anything fits
    LINE_PARTS = 5,
    LINE_ROUNDS = 8,
    LARGEST_SLOPE = 16,
};

bool form_value(const Form *form, int32_t row, int64_t *value) {
    bool defined = true;
    *value = 0;
    for (int i = 0; i < form->count; i++) {
        defined &= form->parts[i]->values[row] != UNDEFINED;
        *value += form->factors[i] * form->parts[i]->values[row];
    }
    return defined;
}

// Of the multiplication alone. A large factor is more likely to be an accident.
static int scaling_cost(int64_t factor) {
    return 1 + (magnitude(factor) > 3) + (magnitude(factor) > 16);
}

int form_cost(const Form *form) {
    int cost = form->count - 1;
    for (int i = 0; i < form->count; i++) {
        cost += form->parts[i]->cost +
                (magnitude(form->factors[i]) > 1 ? 1 + scaling_cost(form->factors[i]) : 0);
    }
    return cost;
}

// Adds to `sum`, or subtracts from it, the parts whose factors have a sign. `sum` may be NULL.
static const Term *join_parts(Workshop *workshop, const Term *sum, TermKind kind, const Form *form,
                              int sign) {
    for (int i = 0; i < form->count; i++) {
        int64_t factor = sign * form->factors[i];
        const Term *part = factor > 1
                               ? term_combine(workshop, TERM_MULTIPLY, form->parts[i],
                                              term_number(workshop, factor), scaling_cost(factor))
                               : form->parts[i];
        if (factor > 0) {
            sum = sum ? term_combine(workshop, kind, sum, part, 1) : part;
        }
    }
    return task_failed(workshop->arena.task) ? NULL : sum;
}

const Term *form_term(Workshop *workshop, const Form *form, int64_t offset) {
    const Term *added = join_parts(workshop, NULL, TERM_ADD, form, 1);
    const Term *start = added ? added : term_number(workshop, offset);
    const Term *sum = start ? join_parts(workshop, start, TERM_SUBTRACT, form, -1) : NULL;
    return added ? term_plus(workshop, sum, offset) : sum;
}

Condition form_condition(Bank *bank, const Form *form, int64_t bound, Rows yes, Rows no) {
    Workshop *workshop = &bank->workshop;
    const Term *left = join_parts(workshop, NULL, TERM_ADD, form, 1);
    const Term *right = join_parts(workshop, NULL, TERM_ADD, form, -1);
    if (!left) {
        left = right;
        right = NULL;
        bound = -bound;
    }
    // A small bound is left out of the term, since condition_separating finds it among the buckets.
    right = term_plus(workshop, right ? right : bank->terms,
                      magnitude(bound) < ZERO_BUCKET / 2 ? 0 : bound);
    return left && right ? condition_separating(left, right, yes, no, bank_task(bank))
                         : NO_CONDITION;
}

// Least squares on a few rows, by Gram-Schmidt. All vectors have their mean taken away.
typedef struct {
    const Term *const *atoms;
    int width;       // the number of atoms
    int height;      // the number of rows
    double *matrix;  // by rows; an atom that is undefined on one of them is all 0
    double *norms;   // for each atom, the square of what the parts leave of it
    double *least;   // for each atom, the norm below which nothing but rounding is left
    double *dots;    // for each atom, its product with what the parts leave of the targets
    double *shadows; // for each part, the product of its direction with each atom
    double directions[MOST_PARTS][MOST_FITTED_ROWS];
    double shares[MOST_PARTS]; // the product of each direction with the targets
    double error;              // the square of what the parts leave of the targets
    int parts[MOST_PARTS];
    int count;
} Regression;

static inline void add_multiple(double *restrict sum, const double *restrict vector, double factor,
                                int count) {
    for (int i = 0; i < count; i++) {
        sum[i] += factor * vector[i];
    }
}

static void load_atom(Regression *fit, int atom, Rows rows, const double *targets) {
    const int32_t *values = fit->atoms[atom]->values;
    if (!term_is_defined(fit->atoms[atom], rows)) {
        return;
    }
    int64_t sum = 0;
    for (int i = 0; i < rows.count; i++) {
        sum += values[rows.items[i]];
    }
    double mean = (double)sum / rows.count;
    double norm = 0;
    double dot = 0;
    for (int i = 0; i < rows.count; i++) {
        double value = values[rows.items[i]] - mean;
        fit->matrix[(int64_t)i * fit->width + atom] = value;
        norm += value * value;
        dot += value * targets[i];
    }
    fit->norms[atom] = norm;
    fit->dots[atom] = dot;
    fit->least[atom] = 1e-9 * norm;
}

// It takes from the scratch arena.
static bool regression_start(Regression *fit, const Goal *goal, Rows rows, const double *targets,
                             int atoms) {
    int width = (int)smaller(atoms, goal->bank->atoms.count);
    double *room = arena_allocate(goal->scratch, (size_t)(rows.count + MOST_PARTS + 3) * width + 1,
                                  sizeof *room);
    if (!room || !task_charge(goal->scratch->task, 10 + width * rows.count / 6)) {
        return false;
    }
    *fit = (Regression){goal->bank->atoms.items,
                        width,
                        rows.count,
                        .norms = room,
                        .least = room + width,
                        .dots = room + (int64_t)2 * width,
                        .shadows = room + (int64_t)3 * width,
                        .matrix = room + (int64_t)(3 + MOST_PARTS) * width};
    double mean = 0;
    for (int i = 0; i < rows.count; i++) {
        mean += targets[i] / rows.count;
    }
    for (int i = 0; i < rows.count; i++) {
        fit->error += (targets[i] - mean) * (targets[i] - mean);
    }
    for (int atom = 0; atom < width; atom++) {
        load_atom(fit, atom, rows, targets);
    }
    return true;
}

// The atom that leaves the least error, where a cheap one may leave a little more; or -1.
static int best_atom(const Regression *fit) {
    int best = -1;
    double best_score = INFINITY;
    for (int atom = 0; atom < fit->width; atom++) {
        if (fit->norms[atom] > fit->least[atom] + 1e-6) {
            double error = fit->error - fit->dots[atom] * fit->dots[atom] / fit->norms[atom];
            double score = (fabs(error) + 1e-6 * fit->error) * (16 + fit->atoms[atom]->rank);
            best = score < best_score ? atom : best;
            best_score = score < best_score ? score : best_score;
        }
    }
    return best;
}

// Picks one more part, if any helps.
WIDE_LOOPS static bool regression_extend(Regression *fit, Task *task) {
    int atom = fit->count < MOST_PARTS && fit->error > 1e-4 ? best_atom(fit) : -1;
    if (atom < 0) {
        return false;
    }
    double *direction = fit->directions[fit->count];
    double *shadow = fit->shadows + (int64_t)fit->count * fit->width;
    double length = sqrt(fit->norms[atom]);
    for (int i = 0; i < fit->height; i++) {
        direction[i] = fit->matrix[(int64_t)i * fit->width + atom] / length;
    }
    for (int part = 0; part < fit->count; part++) {
        add_multiple(direction, fit->directions[part],
                     -fit->shadows[(int64_t)part * fit->width + atom] / length, fit->height);
    }
    for (int i = 0; i < fit->height; i++) {
        add_multiple(shadow, fit->matrix + (int64_t)i * fit->width, direction[i], fit->width);
    }
    double share = fit->dots[atom] / length;
    for (int other = 0; other < fit->width; other++) {
        fit->norms[other] -= shadow[other] * shadow[other];
        fit->dots[other] -= shadow[other] * share;
    }
    fit->norms[atom] = 0;
    fit->error -= share * share;
    fit->shares[fit->count] = share;
    fit->parts[fit->count++] = atom;
    return task_charge(task, 10 + fit->width * (fit->height + 8) / 64);
}

static void regression_solve(const Regression *fit, double factors[MOST_PARTS]) {
    for (int part = fit->count - 1; part >= 0; part--) {
        const double *shadow = fit->shadows + (int64_t)part * fit->width;
        double rest = fit->shares[part];
        for (int later = part + 1; later < fit->count; later++) {
            rest -= shadow[fit->parts[later]] * factors[later];
        }
        factors[part] = rest / shadow[fit->parts[part]];
    }
}

// Appends a part with the nearest whole factor, keeping the order of the bank.
static bool add_rounded(Form *form, const Term *part, double factor) {
    if (!(fabs(factor) < LARGEST_FACTOR) || (fabs(factor) >= 0.5 && form->count == MOST_PARTS)) {
        return false;
    }
    if (fabs(factor) >= 0.5) {
        int place = form->count++;
        for (; place > 0 && form->parts[place - 1] > part; place--) {
            form->parts[place] = form->parts[place - 1];
            form->factors[place] = form->factors[place - 1];
        }
        form->parts[place] = part;
        form->factors[place] = llround(factor);
    }
    return true;
}

// `(form + offset) // divisor`, if some offset makes it give the targets.
static const Term *try_quotient(const Goal *goal, Rows rows, const Form *form, int divisor) {
    int64_t low = INT64_MIN;
    int64_t high = INT64_MAX;
    for (int32_t i = 0; i < rows.count && low <= high; i++) {
        int64_t value = 0;
        if (!form_value(form, rows.items[i], &value)) {
            return NULL;
        }
        int64_t lack = (int64_t)divisor * goal->targets[rows.items[i]] - value;
        low = larger(low, lack);
        high = smaller(high, lack + divisor - 1);
    }
    Workshop *workshop = &goal->bank->workshop;
    const Term *term =
        low <= high ? form_term(workshop, form, larger(low, smaller(high, 0))) : NULL;
    if (term && divisor > 1) {
        term = term_combine(workshop, TERM_DIVIDE, term, term_number(workshop, divisor), 1);
    }
    return term && term_is_defined(term, rows) ? term : NULL;
}

static const Term *try_rounding(const Goal *goal, Rows rows, const Regression *fit) {
    double factors[MOST_PARTS];
    regression_solve(fit, factors);
    const Term *term = NULL;
    for (int divisor = 1; !term && divisor <= LARGEST_DIVISOR; divisor++) {
        Form form = {0};
        bool whole = true;
        for (int part = 0; whole && part < fit->count; part++) {
            whole = add_rounded(&form, fit->atoms[fit->parts[part]], divisor * factors[part]);
        }
        term = whole && form.count > 0 ? try_quotient(goal, rows, &form, divisor) : NULL;
    }
    return term;
}

const Term *linear_match(const Goal *goal, Rows rows, int32_t fitted, int atoms) {
    Rows sample = rows_first(rows, (int32_t)smaller(fitted, MOST_FITTED_ROWS));
    double targets[MOST_FITTED_ROWS];
    for (int i = 0; i < sample.count; i++) {
        targets[i] = goal->targets[sample.items[i]];
    }
    ArenaMark mark = arena_mark(goal->scratch);
    Regression fit;
    const Term *term = NULL;
    bool going = regression_start(&fit, goal, sample, targets, atoms);
    while (going && !term && ROWS_A_PART * (fit.count + 2) <= sample.count &&
           regression_extend(&fit, goal->scratch->task)) {
        // Rounding down leaves a variance of at most 1/12.
        term = fit.error < sample.count / 8.0 ? try_rounding(goal, rows, &fit) : NULL;
    }
    arena_release(goal->scratch, mark);
    return term;
}

// A real factor for each of the first atoms.
typedef struct {
    double *slopes;
    int width;
    double offset;
} Plane;

static double plane_height(const Goal *goal, const Plane *plane, int32_t row) {
    double height = plane->offset;
    for (int atom = 0; atom < plane->width; atom++) {
        height += plane->slopes[atom] != 0
                      ? plane->slopes[atom] * goal->bank->atoms.items[atom]->values[row]
                      : 0;
    }
    return height;
}

// Moves the plane halfway to the fit of 1 and -1 on the rows that it leaves short of those. That is
// a damped Newton step for the squared hinge loss. Returns false where it gets nowhere.
static bool tilt_plane(const Goal *goal, Plane *plane, const Rows sides[2]) {
    int32_t items[MOST_FITTED_ROWS];
    double targets[MOST_FITTED_ROWS];
    Rows close = {items, 0};
    int32_t seen = 0;
    for (; seen < 2 * larger(sides[0].count, sides[1].count) && close.count < MOST_FITTED_ROWS;
         seen++) {
        const Rows *side = &sides[seen % 2];
        double target = seen % 2 ? 1 : -1;
        if (seen / 2 < side->count &&
            target * plane_height(goal, plane, side->items[seen / 2]) < 1) {
            targets[close.count] = target;
            items[close.count++] = side->items[seen / 2];
        }
    }
    task_spend(goal->scratch->task, seen * plane->width / 24);
    Regression fit;
    if (close.count < 2 * LINE_PARTS ||
        !regression_start(&fit, goal, close, targets, plane->width)) {
        return false;
    }
    while (fit.count < LINE_PARTS && regression_extend(&fit, goal->scratch->task)) {
    }
    double factors[MOST_PARTS];
    regression_solve(&fit, factors);
    for (int atom = 0; atom < plane->width; atom++) {
        plane->slopes[atom] /= 2;
    }
    for (int part = 0; part < fit.count; part++) {
        plane->slopes[fit.parts[part]] += factors[part] / 2;
    }
    double lack = 0;
    for (int i = 0; i < close.count; i++) {
        lack += targets[i] - plane_height(goal, plane, items[i]);
    }
    plane->offset += lack / close.count;
    return fit.count > 0;
}

// Whether the form is greater on every row of side 1 than on any of side 0, where it is at most
// `*bound`.
static bool form_divides(const Form *form, const Rows sides[2], int64_t *bound) {
    int64_t least = INT64_MAX;
    *bound = INT64_MIN;
    for (int32_t i = 0; i < larger(sides[0].count, sides[1].count) && *bound < least; i++) {
        int64_t values[2];
        for (int side = 0; side < 2; side++) {
            if (!form_value(form, sides[side].items[i % sides[side].count], &values[side])) {
                return false;
            }
        }
        *bound = larger(*bound, values[0]);
        least = smaller(least, values[1]);
    }
    return *bound < least;
}

static Condition round_plane(const Goal *goal, const Plane *plane, const Rows sides[2]) {
    double steepest = 1e-9;
    for (int atom = 0; atom < plane->width; atom++) {
        steepest = fmax(steepest, fabs(plane->slopes[atom]));
    }
    task_spend(goal->scratch->task, (int64_t)LARGEST_SLOPE * (8 + plane->width / 8));
    for (int slope = 1; slope <= LARGEST_SLOPE; slope++) {
        Form form = {0};
        bool whole = true;
        for (int atom = 0; whole && atom < plane->width; atom++) {
            whole = add_rounded(&form, goal->bank->atoms.items[atom],
                                plane->slopes[atom] * slope / steepest);
        }
        int64_t bound = 0;
        if (whole && form.count > 1 && form_divides(&form, sides, &bound)) {
            return form_condition(goal->bank, &form, bound, sides[1], sides[0]);
        }
    }
    return NO_CONDITION;
}

Condition linear_separate(const Goal *goal, Rows yes, Rows no, int atoms) {
    ArenaMark mark = arena_mark(goal->scratch);
    const Rows sides[2] = {no, yes};
    int width = (int)smaller(atoms, goal->bank->atoms.count);
    Plane plane = {arena_allocate(goal->scratch, width + 1, sizeof(double)), width, 0};
    Condition line = NO_CONDITION;
    for (int round = 0; plane.slopes && round < LINE_ROUNDS && line.cost == NO_COST &&
                        tilt_plane(goal, &plane, sides);
         round++) {
        line = round_plane(goal, &plane, sides);
    }
    arena_release(goal->scratch, mark);
    return line;
}
