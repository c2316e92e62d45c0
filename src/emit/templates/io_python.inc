read_string = iter(sys.stdin.read().split()).__next__

def read_integer():
    return int(read_string())
