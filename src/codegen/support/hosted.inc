static Host *host;

// Only frames of this generated code lie between a jump and its target.
static jmp_buf *escape;

// Leaves for the latest entry. Unless the task has failed, the interpreter then takes over.
__attribute__((noreturn, noinline, cold)) static Int never(void) {
    longjmp(*escape, 1);
}

#define EXPORT __attribute__((visibility("default")))

#define ENTER(failure) jmp_buf here, *const outer = escape; escape = &here; if (setjmp(here)) { escape = outer; return failure; }

#define LEAVE(result) __auto_type leaving = (result); escape = outer; return leaving

#define REQUIRE(condition) (__builtin_expect(!!(condition), 1) ? 0 : never())

static Int passes_left;

__attribute__((noinline, cold)) static void report_passes(void) {
    Int passes = PASSES_PER_REPORT - passes_left;
    passes_left = PASSES_PER_REPORT;
    REQUIRE(host->charge(host, passes));
}

#define SPEND(passes) (__builtin_expect((passes_left -= (passes)) < 0, 0) ? report_passes() : (void)0)

// For work that some loop around it will report.
#define SPEND_QUIETLY(passes) (passes_left -= (passes))

// Pays for the passes from `next` on, and returns how far that goes.
static inline Int start_run(Int next, Int end) {
    Int length = (unsigned long long)end - next < 1024 ? end - next : 1024;
    SPEND(length + 1);
    return next + length;
}

#define REQUIRE_STACK() REQUIRE((uintptr_t)__builtin_frame_address(0) > host->helper_floor)

typedef HostMark Mark;

static HostArena *scratch_arena;

__attribute__((noinline)) static void *allocate_from(HostArena *arena, size_t bytes) {
    void *taken = host->take(arena, bytes);
    REQUIRE(taken);
    return taken;
}

static inline void *allocate(size_t bytes) {
    char *taken = scratch_arena->next;
    if (__builtin_expect(bytes >= (uintptr_t)scratch_arena->end - (uintptr_t)taken, 0)) {
        return allocate_from(scratch_arena, bytes);
    }
    scratch_arena->next = taken + bytes;
    return taken;
}

static inline Mark memory_mark(void) {
    return (Mark){scratch_arena->block, scratch_arena->next};
}

static inline void release_to(Mark mark) {
    if (__builtin_expect(scratch_arena->block == mark.block, 1)) {
        scratch_arena->next = mark.next;
    } else {
        host->release(scratch_arena, mark);
    }
}

static void *allocate_lasting(size_t bytes) {
    return allocate_from(host->lasting, bytes);
}

// The calls of the C library that drivers make, within the limit of memory.
#define realloc(block, bytes) host->resize(host, block, bytes)

#define calloc(count, size) host->resize(host, 0, (count) * (size))

#define free(block) host->resize(host, block, 0)

#define abort never

void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

static inline Value fetch_helper(int helper) {
    Value value;
    REQUIRE(host->fetch(host, helper, &value));
    return value;
}

static Int current_era;

// Starts a new era, in which nothing that a helper remembered is valid.
#define ATTACH_HOST(given) (host = given, scratch_arena = given->scratch, passes_left = PASSES_PER_REPORT, current_era++)

static inline Int checked_add(Int x, Int y) {
    REQUIRE(!__builtin_add_overflow(x, y, &x));
    return x;
}

static inline Int checked_subtract(Int x, Int y) {
    REQUIRE(!__builtin_sub_overflow(x, y, &x));
    return x;
}

static inline Int checked_multiply(Int x, Int y) {
    REQUIRE(!__builtin_mul_overflow(x, y, &x));
    return x;
}

static inline Int shift_left(Int x, Int places) {
    REQUIRE(places >= 0 && places < 64);
    Int shifted = (Int)((unsigned long long)x << places);
    REQUIRE(shifted >> places == x);
    return shifted;
}

#define ADD_FITS(x, y) ((void)checked_add(x, y))

#define PRODUCT_FITS(x, y) ((void)checked_multiply(x, y))

#define CACHED(where, condition) ({ unsigned *cell = where, held = cell ? *cell : 0; if (__builtin_expect(held >> 1 != current_era, 0)) { held = current_era << 1 | condition; if (cell) *cell = held; } held & 1; })
