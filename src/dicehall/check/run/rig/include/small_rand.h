/* Visual Studio's RAND_MAX, with which rand() * 6 and RAND_MAX + 1 do not overflow. */
#include <stdlib.h>
#undef RAND_MAX
#define RAND_MAX 32767

__attribute__((constructor(102))) static void dicehall_small_rand(void)
{
    dicehall_rand_max = RAND_MAX;
}
