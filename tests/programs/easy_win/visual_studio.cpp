// ConsoleApplication1.cpp : Defines the entry point for the console application.
// Easy Win – three dice, one dollar a go

#include "stdafx.h"
#include <iostream>
#include <ctime>
#include <windows.h>
using namespace std;

int main()
{
	int bank = 20;
	char again;
	srand((unsigned)time(NULL));
	cout << "EASY WIN\nYou begin with $" << bank << "\n";
	system("pause");
	do
	{
		system("CLS");
		bank = bank - 1;
		int d1 = 1 + rand() % 6;
		int d2 = 1 + rand() % 6;
		int d3 = 1 + rand() % 6;
		cout << "Rolling...\n";
		Sleep(500);
		cout << d1 << "\t" << d2 << "\t" << d3 << "\n";
		if (d1 == d2 && d1 == d3)
		{
			if (d1 == 1) bank = bank + 20;
			else bank = bank + 10;
		}
		else if (d1 == d2) bank = bank + 2;
		else if (d2 == d3) bank = bank + 2;
		else if (d1 == d3) bank = bank + 2;
		cout << "Bank: $" << bank << "\n";
		cout << "Play again? Y/N: ";
		cin >> again;
	} while ((again == 'Y' || again == 'y') && bank > 0);
	system("pause");
	return 0;
}
