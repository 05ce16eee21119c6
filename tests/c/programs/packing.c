// What `#pragma pack` and the attributes do to the layout of records.
#include <stddef.h>
#include <stdio.h>

#define SHOW(tag) \
    printf("%s: %zu bytes, aligned to %zu, `last` at %zu\n", #tag, sizeof(struct tag), \
           _Alignof(struct tag), offsetof(struct tag, last))

#pragma pack(push, 1)
struct header { char kind; int size; long last; };
#pragma pack(push)
#pragma pack(2)
struct two { char c; long last; };
struct capped { char c; int last __attribute__((aligned(16))); };
#pragma pack(pop)
struct one_again { char c; short last; };
#pragma pack(pop)
struct natural { char c; struct header h; long last; };

_Pragma("pack(4)") struct bits { char c; int a : 20, b : 20, : 0; char last; };
struct __attribute__((packed)) packed_bits { char last; long a : 3; };
struct reset_within { char c; long last;
#pragma pack()
};

struct member { char c; int last __attribute__((unused, aligned(4 * sizeof(int)))); };
struct aligned_bits { int a : 1, b : 1 __attribute__((aligned(2))); char last; };
struct leading { char c; __attribute__((, __aligned__)) char d, last; };
struct __attribute__((aligned(32))) whole { char last; };
struct both { char c; int last; } __attribute__((packed, aligned(4)));

int main(void) {
    SHOW(header), SHOW(two), SHOW(capped), SHOW(one_again), SHOW(natural), SHOW(bits);
    SHOW(reset_within), SHOW(member), SHOW(leading), SHOW(whole), SHOW(both);
    SHOW(packed_bits), SHOW(aligned_bits);

    struct header headers[2] = {{1, 0x05040302, 6}, {7, -1, 8}};
    headers[1].size += 10;
    for (size_t i = 0; i < sizeof headers; i++)
        printf("%d", ((char *)headers)[i]);
    struct bits bits = {1, -2, 3, 4};
    printf("\n%d %d %d\n", bits.a, bits.b, bits.last);
}
