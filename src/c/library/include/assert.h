// This header has no guard, since NDEBUG may change between two inclusions.
#undef assert
#ifdef NDEBUG
#define assert(test) ((void)0)
#else
#define assert(test) ((test) ? (void)0 : __assert_fail(#test))
#endif
#define static_assert _Static_assert

void __assert_fail(const char *);
