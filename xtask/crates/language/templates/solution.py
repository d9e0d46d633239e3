import sys


def main() -> None:
    n = int(sys.stdin.readline().split()[0])
    print(n)


main()
