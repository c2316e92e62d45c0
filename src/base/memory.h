// Heap memory charged to a task's limit, and growable arrays on top of it.
#pragma once

#include "base/task.h"

// Returns `count` zeroed items, aligned to 16 bytes, or NULL with FAILURE_MEMORY.
void *memory_allocate(Task *task, size_t count, size_t size);

// The same for a block that will be used all over, which asks the system for huge pages. Those
// save page faults and address translation, but would waste memory in a sparse block.
void *memory_allocate_dense(Task *task, size_t count, size_t size);

// The same for memory from elsewhere, before it is written.
void memory_expect_dense(void *block, size_t bytes);

// Resizes a block (or NULL). Added bytes are not zeroed. On failure the old block stays valid.
void *memory_resize(Task *task, void *block, size_t count, size_t size);

// Frees a block from the functions above, or NULL.
void memory_free(void *block);

// Counts memory that is held in another way, such as the arrays of loaded code, until it is given
// back. It fails like an allocation.
bool memory_reserve(Task *task, size_t bytes);
void memory_unreserve(Task *task, size_t bytes);

// Records that an allocation failed which was not charged to the task, such as a library's.
void memory_exhausted(Task *task);

// GMP aborts where an allocation fails, and its allocator is the host program's to choose. So call
// this before working on an integer much larger than any so far. It fails unless the system has the
// room that GMP needs for one of that size, and from then on allocations fail rather than take it.
bool memory_expect_integer(Task *task, size_t bits);

// The bytes that the task may still allocate.
size_t memory_left(const Task *task);

// Half of what this process could get: the machine's, its container's and its own limits count.
size_t memory_default_limit(void);

// The least limit of the process's control groups, or SIZE_MAX. `root` holds /proc and /sys.
size_t memory_control_group_limit(const char *root);

// A growable array. Zero-initialise it, and end with VECTOR_FREE.
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        int64_t count;                                                                             \
        int64_t capacity;                                                                          \
    }

// Makes room for `wanted` items in all. Like VECTOR_PUSH it gives false on failure, and evaluates
// `vector` more than once.
#define VECTOR_RESERVE(task, vector, wanted)                                                       \
    ((wanted) <= (vector)->capacity ||                                                             \
     ((vector)->items = vector_grow(task, (vector)->items, &(vector)->capacity, wanted,            \
                                    sizeof *(vector)->items),                                      \
      (vector)->items && (wanted) <= (vector)->capacity))

#define VECTOR_PUSH(task, vector, ...)                                                             \
    (VECTOR_RESERVE(task, vector, (vector)->count + 1) &&                                          \
     ((vector)->items[(vector)->count] = (__VA_ARGS__), (vector)->count++, true))

#define VECTOR_FREE(vector)                                                                        \
    (memory_free((vector)->items), (vector)->items = NULL, (vector)->count = (vector)->capacity = 0)

// For the macros above. On failure it returns `items` and leaves `capacity` as it was.
void *vector_grow(Task *task, void *items, int64_t *capacity, int64_t wanted, size_t size);

typedef VECTOR(int64_t) Integers;
typedef VECTOR(uint8_t) Bytes;
