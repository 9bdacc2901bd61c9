import random

p1 = input("Player 1 name: ")
p2 = input("Player 2 name: ")
t1 = 0
t2 = 0
pass1 = 3
pass2 = 3

while True:
    # player 1
    c1 = "r"
    if pass1 > 0:
        c1 = input("Player " + p1 + " (P)ass or (R)oll? ").lower()
        while c1 != "p" and c1 != "r":
            print("wrong letter")
            c1 = input("Player " + p1 + " (P)ass or (R)oll? ").lower()
    if c1 == "p":
        pass1 = pass1 - 1
    else:
        t1 = t1 + random.randint(1, 6)
    print(p1, "total:", t1, "passes:", pass1)
    if t1 >= 21:
        print(p2, "won!")
        break

    # player 2
    c2 = "r"
    if pass2 > 0:
        c2 = input("Player " + p2 + " (P)ass or (R)oll? ").lower()
        while c2 != "p" and c2 != "r":
            print("wrong letter")
            c2 = input("Player " + p2 + " (P)ass or (R)oll? ").lower()
    if c2 == "p":
        pass2 = pass2 - 1
    else:
        t2 = t2 + random.randint(1, 6)
    print(p2, "total:", t2, "passes:", pass2)
    if t2 >= 21:
        print(p1, "won!")
        break
