// What assigning and initialising a large struct, union or array turn into.

void __copy(char *to, char *from, long size) {
    long done = 0;
    for (; done + 8 <= size; done += 8)
        *(long *)(to + done) = *(long *)(from + done);
    for (; done < size; done++)
        to[done] = from[done];
}

void __clear(char *to, long size) {
    long done = 0;
    for (; done + 8 <= size; done += 8)
        *(long *)(to + done) = 0;
    for (; done < size; done++)
        to[done] = 0;
}
