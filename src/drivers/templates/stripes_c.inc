// Each stripe is charged by itself, so that its steps do not depend on its thread.
EXPORT int fill_stripe(Pace *pace, void *cells, int stripe) {
    table = cells;
    ENTER(0);
    report_passes();
    fill_layers(pace, $first + (Int)stripe * $step);
    report_passes();
    LEAVE(1);
}

static inline void fill_table(void) {
    (void)fill_stripe;
    REQUIRE(host->fill_stripes(host, table, $count, $is_alone));
}
