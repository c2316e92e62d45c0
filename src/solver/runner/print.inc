static PrintHost *printer;

__attribute__((noinline)) static Int ask_solver(int query, const Value *arguments, Int turn) {
    Int result;
    REQUIRE(printer->ask(printer, query, arguments, turn, &result));
    return result;
}

static inline int has_shortcut(int measure, Int n) {
    return printer->shortcuts[measure].period > 0 && n >= 0;
}

static inline Int by_shortcut(int measure, Int n) {
    const Shortcut *shortcut = &printer->shortcuts[measure];
    Int beyond = n - shortcut->preperiod;
    if (beyond < shortcut->period) {
        return shortcut->values[n];
    }
    Int laps = shortcut->period == 1 ? beyond : (Int)((uint64_t)beyond / shortcut->period);
    return checked_add(shortcut->values[n - laps * shortcut->period],
                       checked_multiply(laps, shortcut->saltus));
}

// Returns 0 where it gave up or failed.
EXPORT int enter_print(PrintHost *given, int statement) {
    printer = given;
    ENTER(0);
    LEAVE(print_statement(statement));
}
