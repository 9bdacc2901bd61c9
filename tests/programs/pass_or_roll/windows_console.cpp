// PassOrRoll.cpp : This file contains the 'main' function.
// Don’t reach 21!

#include "pch.h"
#include <iostream>
#include <string>
#include <ctime>
#include <Windows.h>
using namespace std;

int main()
{
    string names[2];
    int score[2] = { 0, 0 };
    int passes[2] = { 3, 3 };
    int who = 1;
    srand((unsigned int)time(0));
    for (int i = 0; i < 2; i++)
    {
        cout << "Player " << i + 1 << ", what is your name? ";
        cin >> names[i];
    }
    system("CLS");
    do
    {
        who = 1 - who;
        char key = 'R';
        if (passes[who] > 0)
        {
            cout << "Player " << names[who] << " (P)ass or (R)oll? ";
            cin >> key;
            while (key != 'P' && key != 'p' && key != 'R' && key != 'r')
            {
                cout << "That key does nothing.\n";
                cout << "Player " << names[who] << " (P)ass or (R)oll? ";
                cin >> key;
            }
        }
        if (key == 'P' || key == 'p')
            passes[who]--;
        else
        {
            Sleep(750);
            score[who] += 1 + rand() % 6;
        }
        cout << names[who] << " has " << score[who] << " points\n";
    } while (score[who] < 21);
    cout << names[who] << " loses\n";
    system("pause");
    return 0;
}
