// Writing to standard output, which needs no stream.

int putchar(int c) {
    __mass_put(c);
    return c & 255;
}

int puts(const char *text) {
    long length = 0;
    for (; text[length]; length++)
        __mass_put(text[length]);
    __mass_put('\n');
    return length + 1;
}
