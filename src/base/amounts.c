#include "base/amounts.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Reads a number of 0 or more and what follows it. strtod would heed the caller's locale.
static const char *read_amount(const char *text, double *amount) {
    const char *start = text;
    double scale = 1;
    bool fraction = false;
    for (*amount = 0; isdigit((unsigned char)*text) || (*text == '.' && !fraction); text++) {
        scale *= fraction ? 10 : 1;
        fraction |= *text == '.';
        *amount = *text == '.' ? *amount : 10 * *amount + (*text - '0');
    }
    bool has_digits = text > start + fraction;
    *amount /= scale;
    if (*text == 'e' && text[1] && strchr("+-0123456789", text[1])) {
        char *end = NULL;
        *amount *= pow(10, (double)strtol(text + 1, &end, 10));
        text = end;
    }
    return has_digits && isfinite(*amount) ? text : NULL;
}

bool seconds_parse(const char *text, double *seconds) {
    const char *unit = read_amount(text, seconds);
    return unit && (*unit == '\0' || strcmp(unit, "s") == 0);
}

bool size_parse(const char *text, int64_t *bytes) {
    static const char units[] = "KMGT";
    double amount = 0;
    const char *unit = read_amount(text, &amount);
    const char *letter = unit && *unit ? strchr(units, toupper((unsigned char)*unit)) : NULL;
    if (letter) {
        amount *= pow(1024, (double)(letter - units + 1));
        unit += 1 + (unit[1] == 'i');
    }
    if (!unit || unit[*unit == 'B' || *unit == 'b'] != '\0' || amount < 1 || amount > 0x1p62) {
        return false;
    }
    *bytes = (int64_t)amount;
    return true;
}
