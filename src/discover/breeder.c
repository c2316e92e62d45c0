// Proposes the drafts to search next, and learns from what they cost. See population.h.
#include <math.h>

#include "base/numbers.h"
#include "discover/opening.h"
#include "discover/population.h"
#include "positions/random_position.h"

enum {
    PATIENCE = 10,          // a search is given up after so many times its fair steps
    ENDLESS_PATIENCE = 4,   // the same where many never end
    PROPOSAL_STEPS = 20000, // for meeting `require`, besides the fair steps of a search
    STEERING_CHANGES = 30,
    NICHES_COMPARED = 3,
    RAY_LIFE = 60, // draws, on average; far fewer where they repeat
    REPEATING_RAY_LIFE = 8,
    MOST_DRY_FAILURES = 8,
    MOST_DRY_DRAWS = 300,
    EXACT_SIZE_CLASSES = 10, // each number of items up to this is a class of its own
};

// How a ray's size changes. It settles where about one search in five takes more than is fair.
static const double FIRST_SIZE = 1;
static const double LEAP = 0.2;
static const double CREEP = 0.05;

static const double BEARABLE_RISK = 0.07;

void breeder_set_pace(Breeder *breeder, Population *population, int64_t fair_steps, Scale most) {
    for (int i = 0; i < RAYS && !breeder->population; i++) {
        breeder->rays[i].size = FIRST_SIZE;
        ray_turn(&breeder->rays[i], &population->draft->random);
    }
    for (int i = 0; i < RESPECTS * GRADES; i++) {
        // What was given up may finish with more steps.
        int64_t *failures = &breeder->records[i / GRADES][i % GRADES].failures;
        *failures = *failures * smaller(breeder->fair_steps, fair_steps) / fair_steps;
    }
    breeder->population = population;
    breeder->fair_steps = fair_steps;
    breeder->most = most;
    breeder->dry_failures = breeder->dry_draws = 0;
}

static int size_class(const Extent *extent) {
    int64_t items = extent->items;
    return (int)smaller(items == 0                    ? bit_length((uint64_t)extent->magnitude)
                        : items <= EXACT_SIZE_CLASSES ? items
                                                      : EXACT_SIZE_CLASSES + items / 8,
                        SIZE_CLASSES - 1);
}

static bool is_within(const Extent *extent, Scale most) {
    return extent->length <= most.length && extent->magnitude <= most.magnitude;
}

void breeder_settle(Breeder *breeder, int64_t specimen, uint64_t traits) {
    Population *population = breeder->population;
    const Extent *extent = &population->specimens.items[specimen].extent;
    for (; traits != 0 && is_within(extent, breeder->most); traits &= traits - 1) {
        int index = __builtin_ctzll(traits) * SIZE_CLASSES + size_class(extent);
        Niche *niche = &breeder->niches[index];
        if (niche->count == 0) {
            breeder->occupied[breeder->occupied_count++] = (int16_t)index;
        }
        int64_t place = niche->count < NICHE_MEMBERS
                            ? niche->count
                            : random_between(&population->draft->random, 0, 2 * NICHE_MEMBERS - 1);
        if (place < NICHE_MEMBERS) {
            niche->members[place] = specimen;
        }
        niche->count++;
    }
}

double breeder_novelty(const Breeder *breeder, const Extent *extent, uint64_t traits) {
    double novelty = 0;
    for (; traits != 0; traits &= traits - 1) {
        int index = __builtin_ctzll(traits) * SIZE_CLASSES + size_class(extent);
        novelty += 1 / (double)(1 + breeder->niches[index].count);
    }
    return novelty;
}

// Of a few niches at random, the one that has had the fewest steps for the size of its members.
static Niche *pick_niche(Breeder *breeder, Random *random) {
    Niche *picked = NULL;
    int64_t least = INT64_MAX;
    for (int i = 0; i < NICHES_COMPARED; i++) {
        int index = breeder->occupied[random_between(random, 0, breeder->occupied_count - 1)];
        int64_t size = 1 + index % SIZE_CLASSES;
        int64_t share = (breeder->niches[index].steps + breeder->fair_steps) / size;
        picked = share < least ? &breeder->niches[index] : picked;
        least = smaller(least, share);
    }
    return picked;
}

static Flow vary_member(Breeder *breeder, const Niche *niche) {
    Population *population = breeder->population;
    Draft *draft = population->draft;
    int64_t place = random_between(&draft->random, 0, smaller(niche->count, NICHE_MEMBERS) - 1);
    const Specimen *parent = &population->specimens.items[niche->members[place]];
    if (parent->steps > PATIENCE / 3 * breeder->fair_steps) {
        return FLOW_STOP;
    }
    draft->sampler.scale = (Scale){2, parent->extent.magnitude + 1, BIAS_PLAIN};
    Flow flow = specimen_load(population, parent) ? draft_vary(draft) : FLOW_FAILED;
    return flow == FLOW_CONTINUE && one_in(&draft->random, 3) ? draft_vary(draft) : flow;
}

// Most draws have no structure, since more of it would crowd out the general case.
static Flow draw_along(const Breeder *breeder, const Ray *ray) {
    static const Bias biases[] = {BIAS_PLAIN, BIAS_PLAIN, BIAS_PLAIN, BIAS_PLAIN,   BIAS_PLAIN,
                                  BIAS_NONE,  BIAS_NONE,  BIAS_NONE,  BIAS_SPECIAL, BIAS_ALIKE};
    Draft *draft = breeder->population->draft;
    Scale most = breeder->most;
    most.bias = biases[random_between(&draft->random, 0, COUNT_OF(biases) - 1)];
    arena_release(&draft->arena, (ArenaMark){0});
    return ray_draw(ray, draft, most);
}

// The bucket of a draft in one respect. Its bulk doubles over three buckets.
static int grade_of(const Extent *extent, int respect) {
    enum { SIDE = 8 };
    if (respect == RESPECTS - 1) {
        return (int)(SIDE * smaller(extent->length, GRADES / SIDE - 1) +
                     smaller(bit_length((uint64_t)extent->magnitude), SIDE - 1));
    }
    double bulk = respect < BULK_PARTS ? extent->parts[respect] : extent->bulk;
    return (int)fmin(3 * log2(1 + bulk), GRADES - 1);
}

// Whether to search a draft. A search that is given up costs as much as many that finish, so a
// draft is mostly skipped where those as large in some respect have often been given up.
static bool dares(Breeder *breeder, const Extent *extent) {
    double risk = 0;
    for (int respect = 0; respect < RESPECTS && !breeder->population->is_endless; respect++) {
        const Record *record = &breeder->records[respect][grade_of(extent, respect)];
        while (record->searches == 0 && record > breeder->records[respect] &&
               respect < RESPECTS - 1) {
            record--;
        }
        risk = fmax(risk, (double)record->failures / (double)(record->searches + 1));
    }
    double odds = pow(risk / BEARABLE_RISK, 2);
    return odds <= 1 || one_in(&breeder->population->draft->random, (int64_t)odds);
}

// Ends the attempt in which a draft was made. One that failed is only dropped.
static Flow end_proposal(Breeder *breeder, Flow made, Allowance outer, Lineage *lineage) {
    Population *population = breeder->population;
    bool is_fit = made == FLOW_CONTINUE && draft_extent(population->draft, &lineage->extent) &&
                  is_within(&lineage->extent, breeder->most) && dares(breeder, &lineage->extent);
    (void)discovery_forgive(population->discovery);
    return !task_end_attempt(population->draft->task, outer) ? FLOW_FAILED
           : is_fit                                          ? FLOW_CONTINUE
                                                             : FLOW_STOP;
}

static Flow approach(Draft *draft, const Node *goal) {
    Flow flow = draft_steer(draft, &goal, 1, true, STEERING_CHANGES);
    return flow == FLOW_CONTINUE && one_in(&draft->random, 2) ? draft_vary(draft) : flow;
}

Flow breeder_propose(Breeder *breeder, const Node *goal, Lineage *lineage) {
    Random *random = &breeder->population->draft->random;
    *lineage = breeder->occupied_count > 0 && one_in(random, 2)
                   ? (Lineage){.niche = pick_niche(breeder, random)}
                   : (Lineage){.ray = &breeder->rays[random_between(random, 0, RAYS - 1)]};
    return breeder_make(breeder, goal, lineage);
}

Flow breeder_make(Breeder *breeder, const Node *goal, Lineage *lineage) {
    Draft *draft = breeder->population->draft;
    breeder->dry_draws++;
    draft->repair_steps = smaller(breeder->fair_steps, PROPOSAL_STEPS) / 2;
    Allowance outer = task_begin_attempt(draft->task, breeder->fair_steps + PROPOSAL_STEPS);
    Flow flow =
        lineage->ray ? draw_along(breeder, lineage->ray) : vary_member(breeder, lineage->niche);
    // Where nothing small meets the requirements, the ray must grow.
    double change = flow == FLOW_STOP ? CREEP : -LEAP;
    if (flow == FLOW_CONTINUE && goal) {
        flow = approach(draft, goal);
        change = 0;
    }
    flow = end_proposal(breeder, flow, outer, lineage);
    if (lineage->ray && flow != FLOW_CONTINUE) {
        ray_steer(lineage->ray, change);
    }
    if (lineage->niche) {
        lineage->niche->steps += breeder->fair_steps / 2;
    }
    return flow;
}

static void steer(const Breeder *breeder, Ray *ray, Attempt attempt, int64_t cost) {
    Random *random = &breeder->population->draft->random;
    int64_t fair = breeder->fair_steps;
    // A search that never ends says little about what the others of its size cost.
    ray_steer(ray, attempt == ATTEMPT_UNFINISHED
                       ? (breeder->population->is_endless ? -CREEP : -2 * LEAP)
                   : cost > 2 * fair ? -LEAP
                   : cost < fair / 8 ? LEAP
                   : cost < fair     ? CREEP
                                     : 0);
    if (one_in(random, attempt == ATTEMPT_REPEATED ? REPEATING_RAY_LIFE : RAY_LIFE)) {
        ray_turn(ray, random);
    }
}

Attempt breeder_solve(Breeder *breeder, const Lineage *lineage, int64_t *index) {
    Population *population = breeder->population;
    Task *task = population->draft->task;
    int64_t start = task_steps(task);
    int64_t patience = population->is_endless ? ENDLESS_PATIENCE : PATIENCE;
    Attempt attempt = population_solve(population, patience * breeder->fair_steps, index);
    int64_t cost = task_steps(task) - start;
    if (lineage->ray) {
        steer(breeder, lineage->ray, attempt, cost);
    } else if (lineage->niche) {
        lineage->niche->steps += cost;
    }
    bool is_given_up = attempt == ATTEMPT_UNFINISHED && cost > breeder->fair_steps;
    for (int respect = 0; respect < RESPECTS && (is_given_up || attempt == ATTEMPT_SOLVED);
         respect++) {
        Record *record = &breeder->records[respect][grade_of(&lineage->extent, respect)];
        record->searches++;
        record->failures += is_given_up;
    }
    breeder->dry_failures += is_given_up;
    if (attempt == ATTEMPT_SOLVED) {
        breeder->dry_failures = breeder->dry_draws = 0;
    }
    return attempt;
}

bool breeder_is_dry(const Breeder *breeder) {
    return breeder->dry_draws > MOST_DRY_DRAWS ||
           (breeder->dry_failures > MOST_DRY_FAILURES && !breeder->population->is_endless);
}

typedef struct {
    Draft *draft;
    int turn;
    bool is_found;
    Opening next;
} Reply;

static Flow take_if_winning(void *data, const Option *option) {
    Reply *reply = data;
    const Move *move = option->move;
    if (option->outcome != OUTCOME_WIN || move->part_count != 1 || move->again) {
        return FLOW_CONTINUE;
    }
    reply->is_found = opening_after(machine_game(reply->draft->machine), reply->turn, move,
                                    &reply->draft->arena, &reply->next);
    return reply->is_found ? FLOW_STOP : FLOW_FAILED;
}

Flow breeder_follow_winning_move(Breeder *breeder, const Specimen *specimen, Lineage *lineage) {
    Population *population = breeder->population;
    Discovery *discovery = population->discovery;
    const Layout *layout = &discovery->layout;
    int lost = population_class(population, OUTCOME_LOSS);
    if (!discovery_has_openings(discovery) || layout->measure != MEASURE_OUTCOME ||
        (layout->is_input && layout->game->partizan) ||
        specimen_result(population, specimen) != OUTCOME_WIN ||
        5 * population->class_rows[lost] > 2 * dataset_count(&population->rows)) {
        return FLOW_STOP;
    }
    Allowance outer = task_begin_attempt(discovery->task, breeder->fair_steps);
    Opening opening;
    Reply reply = {.draft = population->draft};
    Flow flow = FLOW_FAILED;
    if (draft_opening(discovery, &opening)) {
        reply.turn = opening.turn;
        (void)search_options(discovery->reference.search,
                             &(Position){opening.state, 1, opening.turn}, take_if_winning, &reply);
        flow = reply.is_found ? draft_open_at(discovery, &reply.next) : FLOW_STOP;
    }
    *lineage = (Lineage){0};
    return end_proposal(breeder, flow, outer, lineage);
}
