/* For a second try at compiling: what Visual Studio provides without being asked. */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __cplusplus
#include <algorithm>
#include <ctime>
#include <iostream>
#include <limits>
#include <string>
#endif

static inline char *dicehall_gets(char *line)
{
    line[strcspn(fgets(line, 4096, stdin), "\n")] = 0;
    return line;
}

#define gets dicehall_gets
#define gets_s(line, ...) dicehall_gets(line)
#define strcpy_s(to, ...) strcpy(to, DICEHALL_LAST(__VA_ARGS__, __VA_ARGS__, 0))
#define DICEHALL_LAST(first, second, ...) second
#define _stricmp strcasecmp
#define _sleep(milliseconds) ((void)(milliseconds))
#define _tmain main
typedef char _TCHAR;
