/* Stands in for the parts of windows.h that console games use. */
#ifndef DICEHALL_WINDOWS
#define DICEHALL_WINDOWS
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef void *HANDLE;
typedef int BOOL;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned long DWORD;
typedef struct { short X, Y; } COORD;

enum {
    STD_OUTPUT_HANDLE, CP_UTF8,
    FOREGROUND_BLUE, FOREGROUND_GREEN, FOREGROUND_RED, FOREGROUND_INTENSITY,
    BACKGROUND_BLUE, BACKGROUND_GREEN, BACKGROUND_RED, BACKGROUND_INTENSITY
};
#define TRUE 1
#define FALSE 0
#define TEXT(text) text

/* Variadic, so that they take whatever the real ones take. */
#define DICEHALL_IGNORE(name, first) static inline int name(first ignored, ...) { return 1; }
DICEHALL_IGNORE(Sleep, DWORD)
DICEHALL_IGNORE(Beep, DWORD)
DICEHALL_IGNORE(SetConsoleCP, DWORD)
DICEHALL_IGNORE(SetConsoleOutputCP, DWORD)
DICEHALL_IGNORE(SetConsoleTitle, const void *)
DICEHALL_IGNORE(SetConsoleTitleA, const void *)
DICEHALL_IGNORE(SetConsoleTextAttribute, HANDLE)
DICEHALL_IGNORE(SetConsoleCursorPosition, HANDLE)
static inline HANDLE GetStdHandle(DWORD which) { return 0; }
static inline DWORD GetTickCount(void) { return time(0) * 1000; }
#define GetTickCount64 GetTickCount
#endif
