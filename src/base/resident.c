#include "base/resident.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"

size_t resident_in_group(pid_t group) {
    DIR *processes = opendir("/proc");
    if (!processes) {
        return 0;
    }
    size_t bytes = 0;
    for (const struct dirent *entry = readdir(processes); entry; entry = readdir(processes)) {
        long process = isdigit((unsigned char)entry->d_name[0]) ? atol(entry->d_name) : 0;
        if (process > 0 && getpgid((pid_t)process) == group) {
            char path[64];
            snprintf(path, sizeof path, "/proc/%ld/status", process);
            bytes += 1024 * file_read_number(path, "VmRSS:");
        }
    }
    closedir(processes);
    return bytes;
}

size_t resident_at_peak(const struct rusage *usage) {
    // A child starts out with its parent's peak, so only a higher one is its own.
    struct rusage own;
    if (getrusage(RUSAGE_SELF, &own) != 0 || usage->ru_maxrss <= own.ru_maxrss) {
        return 0;
    }
#ifdef __APPLE__
    return (size_t)usage->ru_maxrss;
#else
    return (size_t)usage->ru_maxrss * 1024;
#endif
}
