# Reads a survey of one measure, and prints its longest period and preperiod.
{
    split(substr($0, index($0, "\"period\""), 60), fields, /[:,] /)
    period = fields[2] + 0 > period ? fields[2] + 0 : period
    preperiod = fields[4] + 0 > preperiod ? fields[4] + 0 : preperiod
}
END { printf "%d games, period %d, preperiod %d\n", NR, period, preperiod }
