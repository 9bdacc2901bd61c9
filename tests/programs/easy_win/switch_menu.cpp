#include "pch.h"
#include <iostream>
#include <iomanip>
#include <time.h>
using namespace std;

double credit = 20.00;

void playRound()
{
    int d[3];
    credit -= 1.00;
    for (int i = 0; i < 3; i++)
        d[i] = (rand() % 6) + 1;
    cout << "Dice: " << d[0] << ", " << d[1] << ", " << d[2] << endl;
    int matches = (d[0] == d[1]) + (d[1] == d[2]) + (d[0] == d[2]);
    if (matches == 3 && d[0] == 1)
        credit += 20.00;
    else if (matches == 3)
        credit += 10.00;
    else if (matches == 1)
        credit += 2.00;
}

int main()
{
    srand(time(NULL));
    cout << fixed << setprecision(2);
    bool done = false;
    while (!done && credit > 0)
    {
        int pick = 0;
        cout << "\nCredit: " << credit << endl;
        cout << "1) Play\n2) Exit\nSelect: ";
        cin >> pick;
        switch (pick)
        {
        case 1:
            playRound();
            break;
        case 2:
            done = true;
            break;
        default:
            cout << "No such option." << endl;
            if (cin.eof())
                return 0;
            cin.clear();
            cin.ignore(1000, '\n');
        }
    }
    cout << "Final credit: " << credit << endl;
    system("PAUSE");
}
