/* Included before every C and C++ program. */
#include <stdio.h>

#ifdef __cplusplus
#include <cstdio>
extern "C" {
#endif
typedef unsigned long long dicehall_number;
extern int dicehall_nested, dicehall_rand_max;
dicehall_number dicehall_draw(void *, void *, dicehall_number, dicehall_number);
void dicehall_seeded(void);
int dicehall_key(void);
int dicehall_scanf_s(const char *, ...);
int dicehall_fflush(FILE *);
FILE *dicehall_fopen(const char *, const char *);
#ifdef __cplusplus
}
namespace std { using ::dicehall_fflush; using ::dicehall_fopen; }
#endif

/* Two callers, since one helper function may draw both dice and pauses. */
#define DICEHALL_DRAW(highest, own) dicehall_draw( \
    __builtin_return_address(0), __builtin_return_address(1), highest, own)

#ifndef FROM_THE_RIG
#define fflush dicehall_fflush
#define fopen dicehall_fopen
#define scanf_s dicehall_scanf_s
#define printf_s printf
#endif
