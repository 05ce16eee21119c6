// The kind and the size of a file. A standard stream that is no terminal counts as a pipe.

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

int fstat(int descriptor, struct stat *facts) {
    off_t position = lseek(descriptor, 0, SEEK_CUR);
    if (position < 0 && errno != ESPIPE)
        return -1;
    if (position < 0) {
        *facts = (struct stat){(isatty(descriptor) ? S_IFCHR : S_IFIFO) | S_IRUSR};
    } else {
        *facts = (struct stat){S_IFREG | S_IRUSR, lseek(descriptor, 0, SEEK_END)};
        lseek(descriptor, position, SEEK_SET);
    }
    return 0;
}

int stat(const char *name, struct stat *facts) {
    int descriptor = open(name, O_RDONLY);
    if (descriptor < 0)
        return -1;
    int result = fstat(descriptor, facts);
    close(descriptor);
    return result;
}
