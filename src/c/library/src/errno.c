// The number of the latest error.

int errno;
