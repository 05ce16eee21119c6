// A program may define a name that the library has, and the library still uses its own.

int printf(const char *, ...), sscanf(const char *, const char *, ...);

int time = 3, stdout = 4;

int isspace(int c) { return c == '7'; }
long strlen(void) { return 5; }

int main(void) {
    int number;
    sscanf(" 76", "%d", &number);
    printf("%d %d %ld %d %d\n", time, stdout, strlen(), number, isspace('7'));
}
