#include <cctype>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
using namespace std;

char passOrRoll(string name)
{
    char letter;
    while (true)
    {
        cout << "Player " << name << " (P)ass or (R)oll? ";
        if (!(cin >> letter))
            exit(0);
        letter = toupper(letter);
        if (letter == 'P' || letter == 'R')
            return letter;
        cout << "Invalid choice." << endl;
    }
}

void playTurn(string name, int &total, int &passes)
{
    if (passes > 0 && passOrRoll(name) == 'P')
        passes--;
    else
        total += rand() % 6 + 1;
    cout << name << ": total " << total << ", passes " << passes << endl;
}

int main()
{
    string name1, name2;
    int total1 = 0, total2 = 0;
    int passes1 = 3, passes2 = 3;
    srand(time(0));
    cout << "Name of player 1: ";
    cin >> name1;
    cout << "Name of player 2: ";
    cin >> name2;
    while (total1 < 21 && total2 < 21)
    {
        playTurn(name1, total1, passes1);
        if (total1 < 21)
            playTurn(name2, total2, passes2);
    }
    cout << (total1 >= 21 ? name2 : name1) << " wins!" << endl;
    return 0;
}
