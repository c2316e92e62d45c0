read_string = iter(sys.stdin.read().split()).__next__

def read_integer():
    return int(read_string())

# The problem states no limit, and this solution is right only up to this one.
def read_within(limit):
    number = read_integer()
    return number if abs(number) <= limit else never()
