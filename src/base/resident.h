// How much memory child processes really hold. Sanitizers and virtual machines reserve far more
// address space than they touch, so a cap on address space would refuse them.
#pragma once

#include <stddef.h>
#include <sys/resource.h>
#include <sys/types.h>

// The resident bytes of a process group now; 0 where the system does not tell.
size_t resident_in_group(pid_t group);

// The most that a child held, from its usage as wait4 gave it; 0 where that is not known.
size_t resident_at_peak(const struct rusage *usage);
