/* Stands in for the Windows header. A key press is a line's first letter. */
#define getch dicehall_key
#define getche dicehall_key
#define _getch dicehall_key
#define _getche dicehall_key
#define kbhit() 1
#define _kbhit() 1
#define clrscr() ((void)0)
