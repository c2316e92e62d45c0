// Each thread takes the next stripe that nobody has. Only the calling thread touches the task and
// the machine: the others leave their passes and their requests for it.
#include "codegen/crew.h"

#include "base/effort.h"
#include "base/numbers.h"
#include "base/thread.h"
#include "codegen/compiler.h"

// A stripe that has caught up sleeps this long, and so lets the one before it get well ahead.
static const double WAITING_SECONDS = 0.002;

enum { STACK_BYTES = 4 * HELPER_STACK_BYTES, NO_REQUEST = -1 };

typedef struct {
    _Alignas(64) _Atomic int64_t layers; // that are filled
    _Atomic int64_t first_flagged;       // the first layer that has the flag of Pace
} Stripe;

typedef struct Filling Filling;

typedef struct {
    _Alignas(64) Host host; // first, so that its functions can find the worker
    Pace pace;
    Filling *filling;
    void *code;
    Thread thread;
    int stripe;
    int64_t layers;         // that it has begun of that stripe
    _Atomic int64_t passes; // not yet charged
    atomic_int request;     // the helper whose value it waits for
    Value answer;
} Worker;

struct Filling {
    const Crew *crew;
    void *table;
    int stripe_count;
    int worker_count;
    atomic_int next_stripe;
    atomic_int finished_stripes;
    atomic_bool is_stopped;
    Stripe stripes[MOST_STRIPES];
    Worker workers[MOST_THREADS]; // the first is the calling thread
};

static void serve(Filling *filling) {
    Host *host = filling->crew->host;
    bool succeeded = true;
    for (int i = 1; succeeded && i < filling->worker_count; i++) {
        Worker *worker = &filling->workers[i];
        int64_t passes = atomic_load(&worker->passes) ? atomic_exchange(&worker->passes, 0) : 0;
        int helper = atomic_load(&worker->request);
        succeeded = (passes == 0 || host->charge(host, passes)) &&
                    (helper == NO_REQUEST || host->fetch(host, helper, &worker->answer));
        if (succeeded && helper != NO_REQUEST) {
            atomic_store(&worker->request, NO_REQUEST);
        }
    }
    if (!succeeded) {
        atomic_store(&filling->is_stopped, true);
    }
}

// Returns false once the work has stopped.
static bool wait_a_while(Worker *worker) {
    Filling *filling = worker->filling;
    thread_sleep(WAITING_SECONDS);
    if (worker == filling->workers) {
        serve(filling);
        if (!task_poll(filling->crew->task)) {
            atomic_store(&filling->is_stopped, true);
        }
    }
    return !atomic_load(&filling->is_stopped);
}

// Whole steps are left, so that their sum is the same whichever thread has the stripe.
static int leave_passes(Host *host, int64_t passes) {
    Worker *worker = (Worker *)host;
    atomic_fetch_add(&worker->passes, passes - passes % PASSES_PER_STEP);
    return !atomic_load(&worker->filling->is_stopped);
}

static int request_helper(Host *host, int helper, void *value) {
    Worker *worker = (Worker *)host;
    atomic_store(&worker->request, helper);
    while (atomic_load(&worker->request) != NO_REQUEST) {
        if (!wait_a_while(worker)) {
            return 0;
        }
    }
    *(Value *)value = worker->answer;
    return 1;
}

// Tells the next stripe of the layers so far.
static void publish(Worker *worker, bool is_flagged, int64_t layers) {
    Stripe *stripe = &worker->filling->stripes[worker->stripe];
    if (is_flagged && atomic_load(&stripe->first_flagged) == INT64_MAX) {
        atomic_store(&stripe->first_flagged, worker->layers - 1);
    }
    atomic_store_explicit(&stripe->layers, layers, memory_order_release);
}

static int begin_layer(Pace *pace, int flag) {
    Worker *worker = (Worker *)((char *)pace - offsetof(Worker, pace));
    Filling *filling = worker->filling;
    publish(worker, flag, worker->layers);
    int64_t layer = worker->layers++;
    if (worker == filling->workers) {
        serve(filling);
    }
    const Stripe *before = worker->stripe > 0 ? &filling->stripes[worker->stripe - 1] : NULL;
    while (before && atomic_load(&before->layers) <= layer && wait_a_while(worker)) {
    }
    return atomic_load(&filling->is_stopped)
               ? -1
               : flag || (before && atomic_load(&before->first_flagged) <= layer);
}

static void take_stripes(Worker *worker) {
    Filling *filling = worker->filling;
    int (*fill_stripe)(Pace *, void *, int) =
        (int (*)(Pace *, void *, int))compiler_function(worker->code, "fill_stripe");
    while (!atomic_load(&filling->is_stopped) &&
           (worker->stripe = atomic_fetch_add(&filling->next_stripe, 1)) < filling->stripe_count) {
        worker->layers = 0;
        if (!fill_stripe(&worker->pace, filling->table, worker->stripe)) {
            atomic_store(&filling->is_stopped, true);
            return;
        }
        publish(worker, true, INT64_MAX); // the last layer may have raised the flag
        atomic_fetch_add(&filling->finished_stripes, 1);
    }
}

static void work(void *data) {
    Worker *worker = data;
    worker->host =
        (Host){.helper_floor = (uintptr_t)__builtin_frame_address(0) - HELPER_STACK_BYTES,
               .fetch = request_helper,
               .charge = leave_passes};
    ((void (*)(Host *, const Value *))compiler_function(worker->code, "grundy_attach"))(
        &worker->host, worker->filling->crew->parameters);
    take_stripes(worker);
}

static Worker *next_worker(Filling *filling) {
    Worker *worker = &filling->workers[filling->worker_count];
    worker->pace.begin_layer = begin_layer;
    worker->filling = filling;
    worker->code = filling->crew->codes[filling->worker_count];
    atomic_init(&worker->request, NO_REQUEST);
    return worker;
}

bool crew_fill(const Crew *crew, void *table, int stripe_count) {
    Filling filling = {.crew = crew, .table = table, .stripe_count = stripe_count};
    for (int i = 0; i < stripe_count; i++) {
        atomic_init(&filling.stripes[i].first_flagged, INT64_MAX);
    }
    next_worker(&filling);
    for (filling.worker_count = 1; filling.worker_count < smaller(crew->code_count, stripe_count);
         filling.worker_count++) {
        Worker *worker = next_worker(&filling);
        if (!thread_start(&worker->thread, STACK_BYTES, work, worker)) {
            break;
        }
    }
    take_stripes(filling.workers);
    while (atomic_load(&filling.finished_stripes) < stripe_count && wait_a_while(filling.workers)) {
    }
    for (int i = 1; i < filling.worker_count; i++) {
        thread_join(&filling.workers[i].thread);
    }
    if (!atomic_load(&filling.is_stopped)) {
        serve(&filling);
    }
    return !atomic_load(&filling.is_stopped);
}
