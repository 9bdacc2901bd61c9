/* Easy Win, counting how often each face comes up */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int main()
{
    int cash = 20;
    char key = 'n';
    FILE *scores;

    srandom(time(NULL) ^ getpid());
    do {
        int count[7] = {0};
        int win = 0;
        cash--;
        for (int i = 0; i < 3; i++) {
            int face = random() % 6 + 1;
            count[face]++;
            printf("Die: %d\n", face);
            usleep(200000);
        }
        for (int face = 1; face <= 6; face++) {
            if (count[face] == 2)
                win = 2;
            if (count[face] == 3)
                win = (face == 1) ? 20 : 10;
        }
        cash += win;
        printf("You have %d dollars\n", cash);
        if (cash == 0)
            break;
        printf("Another roll (y/n)? ");
    } while (scanf(" %c", &key) == 1 && key == 'y');

    scores = fopen("score.txt", "w");
    if (scores != NULL) {
        fprintf(scores, "%d\n", cash);
        fclose(scores);
    }
    return 0;
}
