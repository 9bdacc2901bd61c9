import random as r

print("Welcome to Pig! A 1 wipes out your turn. Bank 100 points to win.")
p1 = 0
p2 = 0
turns = 0
while p1 < 100 and p2 < 100:
    n = turns % 2 + 1
    print("======== P" + str(n) + " ========")
    subtotal = 0
    d = 0
    while d != 1:
        key = input("Enter = throw, s = stop and keep your points: ")
        if key.lower() == "s":
            break
        d = r.randrange(6) + 1
        if d == 1:
            subtotal = 0
        else:
            subtotal = subtotal + d
        print("die: " + str(d) + "   this turn: " + str(subtotal))
    if n == 1:
        p1 = p1 + subtotal
    else:
        p2 = p2 + subtotal
    print("SCORE " + str(p1) + " - " + str(p2))
    turns = turns + 1
print("Game over. The winner is P" + str(n))
